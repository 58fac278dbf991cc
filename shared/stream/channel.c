#include "stream/channel.h"

#include "base/alloc.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>
#include <unistd.h>

static ssize_t plain_result(ssize_t result) {
    if (result > 0) {
        return result;
    }
    return result < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : CHANNEL_ENDED;
}

static ssize_t tls_result(const SSL *tls, int result) {
    if (result > 0) {
        return result;
    }
    int error = SSL_get_error(tls, result);
    ERR_clear_error();
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE ? 0 : CHANNEL_ENDED;
}

// Each call of TLS starts by clearing the thread's errors, or another's would be taken for its own.
ssize_t channel_read(Channel channel, uint8_t *bytes, size_t room) {
    if (channel.tls == NULL) {
        return plain_result(recv(channel.socket, bytes, room, 0));
    }
    REQUIRE(room >= CHANNEL_READ_BYTES);
    ERR_clear_error();
    return tls_result(channel.tls, SSL_read(channel.tls, bytes, (int)room));
}

ssize_t channel_write(Channel channel, Slice bytes) {
    REQUIRE(bytes.size > 0);
    if (channel.tls == NULL) {
        return plain_result(send(channel.socket, bytes.data, bytes.size, MSG_NOSIGNAL));
    }
    ERR_clear_error();
    int size = (int)MIN_OF(bytes.size, SSL3_RT_MAX_PLAIN_LENGTH);
    return tls_result(channel.tls, SSL_write(channel.tls, bytes.data, size));
}

bool channel_is_shaking_hands(Channel channel) {
    return channel.tls && !SSL_is_init_finished(channel.tls);
}

bool channel_wants_to_write(Channel channel) {
    return channel.tls && SSL_want_write(channel.tls);
}

static void end_tls(SSL *tls) {
    if (tls && !(SSL_get_shutdown(tls) & SSL_SENT_SHUTDOWN)) {
        SSL_shutdown(tls);
        ERR_clear_error();
    }
}

void channel_end_output(Channel channel) {
    end_tls(channel.tls);
    shutdown(channel.socket, SHUT_WR);
}

void channel_close(Channel channel) {
    end_tls(channel.tls);
    SSL_free(channel.tls);
    close(channel.socket);
}
