# SIOCETHTOOL, by command: net/ethtool/ioctl.c. Each command's struct starts with its number.
include <sys/socket.h>
include <linux/ethtool.h>
include <linux/if.h>
include <linux/sockios.h>
import "interface.spec"

const ones_in_4(bits) = (bits & 1) + (bits >> 1 & 1) + (bits >> 2 & 1) + (bits >> 3 & 1)
const ones_in_16(bits) =
    ones_in_4(bits) + ones_in_4(bits >> 4) + ones_in_4(bits >> 8) + ones_in_4(bits >> 12)
const ones_in_32(bits) = ones_in_16(bits) + ones_in_16(bits >> 16)

# Three masks follow. Asked with another length, the kernel gives the right one, negated, and none.
shape link_reply = out struct ethtool_link_settings {
    inout link_mode_masks_nwords
    link_mode_masks: out u32[3 * link_mode_masks_nwords] filled 3 * link_mode_masks_nwords
}
shape link_request = in struct ethtool_link_settings {
    link_mode_masks: u32[2 * link_mode_masks_nwords] {
        if index >= link_mode_masks_nwords { in value }
    }
    ignore mdio_support, eth_tp_mdix, transceiver, rate_matching, reserved
}
shape old_link_request = in struct ethtool_cmd {
    ignore supported, transceiver, mdio_support, eth_tp_mdix, lp_advertising, reserved
}

# Only the oldest fields are sure to exist, unless the flow type says otherwise.
shape flow_hash_reply = struct ethtool_rxnfc {
    in flow_type
    out data
    if flow_type & FLOW_RSS { in rss_context }
    ignore *
}

shape hash_reply = struct ethtool_rxfh {
    in rss_context, rsvd8, rsvd32
    inout indir_size, key_size
    out hfunc, input_xfrm
    rss_config: out byte[indir_size * sizeof(u32) + key_size]
    ignore cmd
}
shape hash_request = in struct ethtool_rxfh {
    in input_xfrm
    inout rss_context
    let entries = indir_size == ETH_RXFH_INDIR_NO_CHANGE ? 0 : indir_size

    # After a table that is reset, the key lies at an offset that only the device knows.
    if indir_size { rss_config: in byte[entries * sizeof(u32) + key_size] }
}

# One struct follows for each bit of the mask. Those of the first 32 queues are followed.
shape per_queue = struct ethtool_per_queue_op {
    in cmd, sub_command, queue_mask
    let queues = ones_in_32(view(u32, &queue_mask))
    if sub_command == ETHTOOL_GCOALESCE { data: out struct ethtool_coalesce[queues] }
    if sub_command == ETHTOOL_SCOALESCE { data: in struct ethtool_coalesce[queues] { ignore cmd } }
}

ioctl SIOCETHTOOL -> struct ifreq {
    ifr_name: returned_name
    ifr_data -> u32 {
        in value
        variant value {
            case ETHTOOL_GLINK, ETHTOOL_GMSGLVL, ETHTOOL_GFLAGS, ETHTOOL_GPFLAGS, ETHTOOL_GRXCSUM,
                 ETHTOOL_GTXCSUM, ETHTOOL_GSG, ETHTOOL_GTSO, ETHTOOL_GGSO, ETHTOOL_GGRO {
                self: out struct ethtool_value
            }
            case ETHTOOL_SMSGLVL, ETHTOOL_SFLAGS, ETHTOOL_SPFLAGS, ETHTOOL_SRXCSUM, ETHTOOL_STXCSUM,
                 ETHTOOL_SSG, ETHTOOL_STSO, ETHTOOL_SGSO, ETHTOOL_SGRO, ETHTOOL_PHYS_ID,
                 ETHTOOL_RESET {
                self: in struct ethtool_value
            }
            case ETHTOOL_NWAY_RST {}
            case ETHTOOL_GDRVINFO { self: out struct ethtool_drvinfo }
            case ETHTOOL_GET_TS_INFO { self: out struct ethtool_ts_info }
            case ETHTOOL_GMODULEINFO {
                self: struct ethtool_modinfo { out type, eeprom_len; ignore * }
            }
            case ETHTOOL_GPERMADDR {
                self: struct ethtool_perm_addr {
                    inout size
                    data: out u8[size] filled size
                    ignore cmd
                }
            }

            case ETHTOOL_GSET { self: out struct ethtool_cmd }
            case ETHTOOL_SSET { self: old_link_request }
            case ETHTOOL_GLINKSETTINGS { self: link_reply }
            case ETHTOOL_SLINKSETTINGS { self: link_request }
            case ETHTOOL_GPAUSEPARAM { self: out struct ethtool_pauseparam }
            case ETHTOOL_SPAUSEPARAM { self: in struct ethtool_pauseparam }
            case ETHTOOL_GFECPARAM { self: out struct ethtool_fecparam }
            case ETHTOOL_SFECPARAM { self: struct ethtool_fecparam { in fec; ignore * } }
            case ETHTOOL_GEEE { self: out struct ethtool_eee }
            case ETHTOOL_SEEE {
                self: struct ethtool_eee {
                    in advertised, eee_enabled, tx_lpi_enabled, tx_lpi_timer
                    ignore *
                }
            }
            case ETHTOOL_GWOL { self: out struct ethtool_wolinfo }
            case ETHTOOL_SWOL {
                self: struct ethtool_wolinfo {
                    in wolopts
                    if wolopts & WAKE_MAGICSECURE { in sopass }
                    ignore *
                }
            }

            case ETHTOOL_GCOALESCE { self: out struct ethtool_coalesce }
            case ETHTOOL_SCOALESCE { self: in struct ethtool_coalesce }
            case ETHTOOL_PERQUEUE { self: per_queue }
            case ETHTOOL_GRINGPARAM { self: out struct ethtool_ringparam }
            case ETHTOOL_SRINGPARAM {
                self: struct ethtool_ringparam {
                    in rx_pending, rx_mini_pending, rx_jumbo_pending, tx_pending
                    ignore *
                }
            }
            case ETHTOOL_GCHANNELS { self: out struct ethtool_channels }
            case ETHTOOL_SCHANNELS {
                self: in struct ethtool_channels { ignore max_rx, max_tx, max_other, max_combined }
            }
            case ETHTOOL_GTUNABLE, ETHTOOL_PHY_GTUNABLE {
                self: in struct ethtool_tunable { data: out byte[len] }
            }
            case ETHTOOL_STUNABLE, ETHTOOL_PHY_STUNABLE {
                self: in struct ethtool_tunable { data: in byte[len] }
            }
            case ETHTOOL_GFEATURES {
                self: struct ethtool_gfeatures {
                    inout size
                    features: out struct ethtool_get_features_block[size] filled size
                    ignore cmd
                }
            }
            case ETHTOOL_SFEATURES {
                self: in struct ethtool_sfeatures {
                    features: struct ethtool_set_features_block[size] {
                        in valid
                        if valid == 0xffffffff { in requested }
                    }
                }
            }

            # The kernel writes as many as it has; a count that the caller gives need not be right.
            case ETHTOOL_GSSET_INFO {
                self: out struct ethtool_sset_info {
                    in sset_mask
                    data: out u32[ones_in_32(new sset_mask)]
                }
            }
            case ETHTOOL_GSTRINGS {
                self: in struct ethtool_gstrings {
                    inout len
                    data: out byte[new len * ETH_GSTRING_LEN]
                }
            }
            case ETHTOOL_GSTATS, ETHTOOL_GPHYSTATS {
                self: in struct ethtool_stats { inout n_stats; data: out u64[new n_stats] }
            }
            case ETHTOOL_TEST {
                self: struct ethtool_test { inout flags; out len; data: out u64[new len]; ignore * }
            }

            case ETHTOOL_GREGS {
                self: out struct ethtool_regs { inout len; data: out byte[len] filled len }
            }
            case ETHTOOL_GEEPROM, ETHTOOL_GMODULEEEPROM {
                self: out struct ethtool_eeprom {
                    inout offset, len
                    data: out byte[len] filled len
                }
            }
            case ETHTOOL_SEEPROM { self: in struct ethtool_eeprom { data: in byte[len] } }
            case ETHTOOL_FLASHDEV {
                self: in struct ethtool_flash { data: in string[sizeof(data) - 1] }
            }
            case ETHTOOL_SET_DUMP { self: struct ethtool_dump { in flag; ignore * } }
            case ETHTOOL_GET_DUMP_FLAG { self: out struct ethtool_dump { ignore data } }
            case ETHTOOL_GET_DUMP_DATA {
                self: out struct ethtool_dump { inout len; data: out byte[len] filled len }
            }

            case ETHTOOL_GRXFH { self: flow_hash_reply }
            case ETHTOOL_SRXFH { self: struct ethtool_rxnfc { in flow_type, data; ignore * } }
            case ETHTOOL_GRXRINGS { self: struct ethtool_rxnfc { out data; ignore * } }
            case ETHTOOL_GRXCLSRLCNT { self: struct ethtool_rxnfc { out data, rule_cnt; ignore * } }
            case ETHTOOL_GRXCLSRULE {
                self: out struct ethtool_rxnfc { in fs.location; ignore rule_locs }
            }
            case ETHTOOL_GRXCLSRLALL {
                self: struct ethtool_rxnfc {
                    inout rule_cnt
                    out data
                    rule_locs: out u32[rule_cnt] filled rule_cnt
                    ignore *
                }
            }

            # Which header fields a rule matches on is a matter of its mask, bit by bit.
            case ETHTOOL_SRXCLSRLINS {
                self: struct ethtool_rxnfc {
                    fs { in flow_type, ring_cookie; inout location; ignore * }
                    ignore *
                }
            }
            case ETHTOOL_SRXCLSRLDEL {
                self: struct ethtool_rxnfc { fs { in location; ignore * }; ignore * }
            }
            case ETHTOOL_GRXFHINDIR {
                self: in struct ethtool_rxfh_indir {
                    inout size
                    ring_index: out u32[size] filled size
                }
            }
            case ETHTOOL_SRXFHINDIR {
                self: in struct ethtool_rxfh_indir { ring_index: in u32[size] }
            }
            case ETHTOOL_GRSSH { self: hash_reply }
            case ETHTOOL_SRSSH { self: hash_request }

            # The kernel no longer has these.
            case ETHTOOL_GUFO, ETHTOOL_SUFO, ETHTOOL_GRXNTUPLE, ETHTOOL_SRXNTUPLE {}
            default { unhandled "command" value }
        }
    }
}
