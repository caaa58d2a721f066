# Wireless extensions: net/wireless/wext-core.c, wext-compat.c, wext-sme.c and scan.c, and for the
# requests that those leave to drivers, drivers/net/wireless/intel/ipw2x00/.
include <sys/socket.h>
include <linux/if_ether.h>
include <linux/wireless.h>
import "../ioctl/interface.spec"

fd any_socket = domain >= 0

shape setting = struct iwreq { ifr_ifrn: interface_name; ignore u }
shape station = struct sockaddr { in sa_family; sa_data: in byte[ETH_ALEN] }
shape station_bytes = struct sockaddr { sa_data: in byte[ETH_ALEN]; ignore sa_family }

# Programs ask this of every interface, to learn which are wireless.
ioctl SIOCGIWNAME -> struct iwreq { ifr_ifrn: returned_name; u.name: out string }

ioctl SIOCSIWCOMMIT, SIOCSIWRANGE, SIOCSIWPRIV, SIOCSIWSTATS on any_socket -> setting

ioctl SIOCSIWMODE on any_socket -> struct iwreq { ifr_ifrn: interface_name; in u.mode }
ioctl SIOCGIWMODE on any_socket -> struct iwreq { ifr_ifrn: returned_name; out u.mode }
ioctl SIOCSIWFREQ on any_socket -> struct iwreq {
    ifr_ifrn: interface_name
    u.freq { in m, e; ignore i, flags }
}
ioctl SIOCGIWFREQ on any_socket -> struct iwreq { ifr_ifrn: returned_name; shared u.freq }
ioctl SIOCSIWAP on any_socket -> struct iwreq { ifr_ifrn: interface_name; u.ap_addr: station }
ioctl SIOCGIWAP on any_socket -> struct iwreq {
    ifr_ifrn: returned_name
    u.ap_addr { out sa_family; sa_data: out byte[ETH_ALEN] }
}

# Each driver fills a different part of a parameter, and some read its flags first.
ioctl SIOCGIWNWID, SIOCGIWSENS, SIOCGIWRATE, SIOCGIWRTS, SIOCGIWFRAG, SIOCGIWTXPOW, SIOCGIWRETRY,
      SIOCGIWPOWER, SIOCGIWAUTH on any_socket -> struct iwreq {
    ifr_ifrn: returned_name
    shared u.param
}
ioctl SIOCSIWSENS, SIOCSIWRATE, SIOCSIWRTS, SIOCSIWFRAG, SIOCSIWTXPOW, SIOCSIWRETRY, SIOCSIWPOWER,
      SIOCSIWAUTH on any_socket -> struct iwreq {
    ifr_ifrn: interface_name
    u.param {
        switch call.request {
            case SIOCSIWSENS { in fixed; if fixed { in .value } }
            case SIOCSIWRATE { in .value; if .value >= 0 { in fixed } }
            case SIOCSIWRTS, SIOCSIWFRAG {
                in disabled
                if !disabled { in fixed; if fixed { in .value } }
            }
            case SIOCSIWTXPOW { in flags, disabled; if !disabled { in fixed, .value } }
            case SIOCSIWRETRY { in disabled; if !disabled { in flags, .value } }
            case SIOCSIWPOWER {
                in disabled
                if !disabled { in flags; if flags & IW_POWER_TIMEOUT { in .value } }
            }
            case SIOCSIWAUTH { in flags, .value }
        }
    }
}

# The length counts items, whose size depends on the request.
const item_size(request) = request == SIOCGIWPRIV ? sizeof(struct iw_priv_args) :
    request == SIOCGIWTHRSPY ? sizeof(struct iw_thrspy) :
    request == SIOCGIWSPY || request == SIOCGIWAPLIST ?
        sizeof(struct sockaddr) + sizeof(struct iw_quality) : 1

ioctl SIOCGIWRANGE, SIOCGIWPRIV, SIOCGIWSTATS, SIOCGIWSPY, SIOCGIWTHRSPY, SIOCGIWAPLIST, SIOCGIWSCAN,
      SIOCGIWESSID, SIOCGIWNICKN, SIOCGIWENCODE, SIOCGIWGENIE,
      SIOCGIWENCODEEXT on any_socket -> struct iwreq {
    ifr_ifrn: returned_name
    u.data {
        inout length
        let each = item_size(call.request)
        pointer -> out byte[length * each] filled length * each
        if call.request == SIOCGIWENCODE || call.request == SIOCGIWENCODEEXT { in flags }
        shared flags
    }
}

shape scan_request(flags_given) = struct iw_scan_req {
    in scan_type, num_channels
    channel_list: struct iw_freq[num_channels] { in m, e; ignore i, flags }
    if flags_given & IW_SCAN_THIS_ESSID { in essid_len; essid: in byte[essid_len] }
    ignore *
}
shape new_key = struct iw_encode_ext {
    in ext_flags, alg, key_len
    if ext_flags & IW_ENCODE_EXT_RX_SEQ_VALID { rx_seq: in byte[6] }
    if !(ext_flags & IW_ENCODE_EXT_GROUP_KEY) { addr: station_bytes }
    key: in byte[key_len]
    ignore tx_seq
}
shape cached_key = struct iw_pmksa {
    in cmd
    if cmd != IW_PMKSA_FLUSH { bssid: station_bytes }
    if cmd == IW_PMKSA_ADD { in pmkid }
}

ioctl SIOCSIWESSID, SIOCSIWNICKN, SIOCSIWENCODE, SIOCSIWGENIE, SIOCSIWSPY, SIOCSIWTHRSPY, SIOCSIWMLME,
      SIOCSIWSCAN, SIOCSIWENCODEEXT, SIOCSIWPMKSA on any_socket -> struct iwreq {
    ifr_ifrn: interface_name
    u.data {
        in length
        switch call.request {
            case SIOCSIWNICKN, SIOCSIWGENIE { pointer -> in byte[length] }
            case SIOCSIWESSID { in flags; if flags { pointer -> in byte[length] } }
            case SIOCSIWENCODE {
                in flags
                if !(flags & IW_ENCODE_DISABLED) { pointer -> in byte[length] }
            }
            case SIOCSIWENCODEEXT { in flags; pointer -> new_key within length }
            case SIOCSIWSPY { pointer -> struct sockaddr[length] { self: station_bytes; ignore * } }
            case SIOCSIWTHRSPY {
                pointer -> struct iw_thrspy { in low.level, high.level; ignore * }
            }
            case SIOCSIWMLME {
                pointer -> struct iw_mlme { in cmd, reason_code; addr { in sa_family; ignore * } }
            }
            case SIOCSIWSCAN {
                if length == sizeof(struct iw_scan_req) { in flags; pointer -> scan_request(flags) }
            }
            case SIOCSIWPMKSA { pointer -> cached_key }
        }
    }
}
