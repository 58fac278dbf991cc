#include "net/local_address.h"

#include <string.h>
#include <ws2tcpip.h>
// After those that it needs.
#include <mswsock.h>

typedef struct {
    WSACMSGHDR header;
    IN_PKTINFO info;
} ControlMessage;

static bool turn_on(ENetSocket socket, int level, int option) {
    DWORD is_on = TRUE;
    return setsockopt(socket, level, option, (const char *)&is_on, sizeof is_on) == 0;
}

// Left alone, Windows lets another program bind the same port, hands the socket to the game's
// child processes, and fails a read whenever an earlier datagram has met a closed port.
bool local_address_enable(ENetSocket socket) {
    BOOL reports_closed_ports = FALSE;
    DWORD size = 0;
    return turn_on(socket, IPPROTO_IP, IP_PKTINFO) &&
           turn_on(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE) &&
           SetHandleInformation(LongToHandle((long)socket), HANDLE_FLAG_INHERIT, 0) &&
           WSAIoctl(socket, SIO_UDP_CONNRESET, &reports_closed_ports, sizeof reports_closed_ports,
                    NULL, 0, &size, NULL, NULL) == 0;
}

// No DLL exports it: each socket's provider has its own.
static LPFN_WSARECVMSG receiver_of(ENetSocket socket) {
    GUID name = WSAID_WSARECVMSG;
    LPFN_WSARECVMSG receive = NULL;
    DWORD size = 0;
    WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name, &receive,
             sizeof receive, &size, NULL, NULL);
    return receive;
}

bool local_address_peek(ENetSocket socket, uint32_t *local) {
    char datagram[ENET_PROTOCOL_MAXIMUM_MTU];
    WSABUF part = {sizeof datagram, datagram};
    ControlMessage control = {0};
    WSAMSG message = {.lpBuffers = &part,
                      .dwBufferCount = 1,
                      .Control = {sizeof control, (char *)&control},
                      .dwFlags = MSG_PEEK};
    LPFN_WSARECVMSG receive = receiver_of(socket);
    DWORD size = 0;
    if (receive == NULL) {
        return false;
    }
    // These two stand for something that only a read takes away.
    if (receive(socket, &message, &size, NULL, NULL) != 0 && WSAGetLastError() != WSAEMSGSIZE &&
        WSAGetLastError() != WSAENETRESET) {
        return false;
    }
    bool is_told =
        control.header.cmsg_level == IPPROTO_IP && control.header.cmsg_type == IP_PKTINFO;
    *local = is_told ? control.info.ipi_addr.s_addr : 0;
    return true;
}

void local_address_send(ENetSocket socket, uint32_t local, ENetAddress to, ENetBuffer *parts,
                        size_t count) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(to.port)};
    address.sin_addr.s_addr = to.host;
    ControlMessage control = {{WSA_CMSG_LEN(sizeof control.info), IPPROTO_IP, IP_PKTINFO}};
    control.info.ipi_addr.s_addr = local;
    WSAMSG message = {.name = (struct sockaddr *)&address,
                      .namelen = sizeof address,
                      .lpBuffers = (WSABUF *)parts, // ENet lays its buffers out so
                      .dwBufferCount = (DWORD)count};
    if (local) {
        message.Control = (WSABUF){sizeof control, (char *)&control};
    }
    DWORD size = 0;
    WSASendMsg(socket, &message, 0, &size, NULL, NULL);
}
