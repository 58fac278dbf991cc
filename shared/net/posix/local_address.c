#include "net/local_address.h"

#include "net/control_message.h"

#include <string.h>

_Static_assert(CMSG_SPACE(sizeof(struct in_pktinfo)) <= sizeof(ControlMessage), "it must fit");

bool local_address_enable(ENetSocket socket) {
    return setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int)) == 0;
}

uint32_t local_address_get(struct msghdr *received) {
    const struct cmsghdr *header = CMSG_FIRSTHDR(received);
    struct in_pktinfo info = {0};
    if (header && header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
        memcpy(&info, CMSG_DATA(header), sizeof info);
    }
    return info.ipi_spec_dst.s_addr; // unlike ipi_addr, it is never a broadcast address
}

void local_address_put(struct msghdr *message, ControlMessage *control, uint32_t local) {
    struct in_pktinfo info = {.ipi_spec_dst = {local}};
    struct cmsghdr header = {
        .cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
    *control = (ControlMessage){0};
    memcpy(control->bytes, &header, sizeof header);
    memcpy(control->bytes + CMSG_LEN(0), &info, sizeof info);
    message->msg_control = control;
    message->msg_controllen = CMSG_SPACE(sizeof info);
}

bool local_address_peek(ENetSocket socket, uint32_t *local) {
    ControlMessage control;
    struct msghdr message = {.msg_control = &control, .msg_controllen = sizeof control};
    if (recvmsg(socket, &message, MSG_PEEK) < 0) {
        return false;
    }
    *local = local_address_get(&message);
    return true;
}

void local_address_send(ENetSocket socket, uint32_t local, ENetAddress to, ENetBuffer *parts,
                        size_t count) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr = {to.host}};
    struct msghdr message = {.msg_name = &address,
                             .msg_namelen = sizeof address,
                             .msg_iov = (struct iovec *)parts, // ENet lays its buffers out so
                             .msg_iovlen = count};
    ControlMessage control;
    local_address_put(&message, &control, local);
    sendmsg(socket, &message, 0);
}
