// Netlink requests: alignment bytes are passed over at every depth, and nothing else is.
// expect: not wrong count
// expect: Syscall param sendto(buf)[0].ifi_index points to uninitialised
// expect: Syscall param write(buf)[0].attributes[0] points to uninitialised
// needs: kernel
#include "syscalls.h"
#include "tries.h"
#include <linux/genetlink.h>
#include <linux/rtnetlink.h>

static struct nlmsghdr *begin(void *buffer, int type, int flags, size_t header_size)
{
    struct nlmsghdr *message = buffer;
    *message = (struct nlmsghdr){NLMSG_LENGTH(header_size), type, NLM_F_REQUEST | flags};
    return message;
}

static char *end_of(struct nlmsghdr *message)
{
    return (char *)message + NLMSG_ALIGN(message->nlmsg_len);
}

static struct rtattr *add(struct nlmsghdr *message, int type, const void *payload, size_t size)
{
    struct rtattr *attribute = (struct rtattr *)end_of(message);
    *attribute = (struct rtattr){RTA_LENGTH(size), type};
    memcpy(RTA_DATA(attribute), payload, size);
    message->nlmsg_len = NLMSG_ALIGN(message->nlmsg_len) + RTA_SPACE(size);
    return attribute;
}

static void close_nest(struct nlmsghdr *message, struct rtattr *nest)
{
    nest->rta_len = end_of(message) - (char *)nest;
}

static void submit(int fd, struct nlmsghdr *message)
{
    NEED(send(fd, message, NLMSG_ALIGN(message->nlmsg_len), 0) > 0);
}

/* The requests only ask, so that they change nothing even as root. */
static struct nlmsghdr *link_query(void *buffer)
{
    struct nlmsghdr *message = begin(buffer, RTM_GETLINK, 0, sizeof(struct ifinfomsg));
    struct ifinfomsg *link = NLMSG_DATA(message);
    link->ifi_family = AF_UNSPEC;
    link->ifi_index = 0;
    return message;
}

static void routing(int fd)
{
    struct nlmsghdr *message = link_query(fresh(256));
    char *name = RTA_DATA(add(message, IFLA_IFNAME, "lo", 3));
    SILENT(submit(fd, message));
    SILENT(NEED(write(fd, message, message->nlmsg_len) > 0));
    SILENT(NEED(writev(fd, &(struct iovec){message, message->nlmsg_len}, 1) > 0));
    UNSET(name[1]);
    REPORTED(NEED(write(fd, message, message->nlmsg_len) > 0));

    message = link_query(fresh(256));
    UNSET(((struct ifinfomsg *)NLMSG_DATA(message))->ifi_index);
    REPORTED(submit(fd, message));

    message = link_query(fresh(256));
    UNSET(message->nlmsg_flags);
    REPORTED(submit(fd, message));

    message = begin(fresh(256), RTM_GETADDR, NLM_F_DUMP, sizeof(struct rtgenmsg));
    *(char *)NLMSG_DATA(message) = AF_INET;
    SILENT(submit(fd, message));
}

static void nests(int fd)
{
    struct nlmsghdr *message = link_query(fresh(256));
    struct rtattr *info = add(message, IFLA_LINKINFO, "", 0);
    add(message, IFLA_INFO_KIND, "veth", 5);
    struct rtattr *data = add(message, IFLA_INFO_DATA, "", 0);
    struct rtattr *peer = add(message, 1, &(struct ifinfomsg){0}, sizeof(struct ifinfomsg));
    char *name = RTA_DATA(add(message, IFLA_IFNAME, "peer", 5));
    close_nest(message, peer);
    close_nest(message, data);
    close_nest(message, info);
    SILENT(submit(fd, message));
    UNSET(name[3]);
    REPORTED(submit(fd, message));
}

static void several_messages(int fd)
{
    struct nlmsghdr *first = link_query(fresh(256));
    add(first, IFLA_IFNAME, "lo", 3);
    struct nlmsghdr *second = link_query(end_of(first));
    uint32_t *mask = RTA_DATA(add(second, IFLA_EXT_MASK, &(uint32_t){1}, sizeof(uint32_t)));
    struct iovec parts[] = {{first, first->nlmsg_len}, {second, second->nlmsg_len}};
    struct msghdr both = {.msg_iov = parts, .msg_iovlen = 2};
    SILENT(NEED(sendmsg(fd, &both, 0) > 0));
    UNSET(*mask);
    REPORTED(NEED(sendmsg(fd, &both, 0) > 0));
    REPORTED(NEED(send(fd, first, end_of(second) - (char *)first, 0) > 0));

    struct iovec pieces[] = {{first, NLMSG_HDRLEN},
                             {NLMSG_DATA(first), first->nlmsg_len - NLMSG_HDRLEN}};
    SILENT(NEED(writev(fd, pieces, 2) > 0));
}

static void generic(int fd)
{
    struct nlmsghdr *message = begin(fresh(256), GENL_ID_CTRL, 0, GENL_HDRLEN);
    struct genlmsghdr *header = NLMSG_DATA(message);
    header->cmd = CTRL_CMD_GETFAMILY;
    header->version = 1;
    add(message, CTRL_ATTR_FAMILY_NAME, text("nlctrl"), GENL_NAMSIZ - 1);
    SILENT(submit(fd, message));
    UNSET(header->cmd);
    REPORTED(submit(fd, message));

    size_t size = message->nlmsg_len;
    header->cmd = CTRL_CMD_GETFAMILY;
    free(message);
    REPORTED(send(fd, message, size, 0));
}

int main(void)
{
    int route = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
    routing(route);
    nests(route);
    several_messages(route);
    generic(socket(AF_NETLINK, SOCK_RAW, NETLINK_GENERIC));
    return 0;
}
