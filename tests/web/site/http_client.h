// Requests to a test's site, written out by hand, and what a test expects of the responses.
#ifndef COFFER_HTTP_CLIENT_H
#define COFFER_HTTP_CLIENT_H

#include "cmocka_all.h"
#include "raw_stream.h"
#include "test_server.h"
#include "test_site.h"

#define GET(target) "GET " target " HTTP/1.1\r\n\r\n"
#define POST(target, headers) "POST " target " HTTP/1.1\r\n" headers "\r\n"

RawStream http_open(const TestSite *site, const char *text);
// Sends all of it before it reads anything.
void http_send(RawStream *stream, Slice bytes);
// Waits for a response's head, and leaves it in `payload`.
void expect_head(RawStream *stream, unsigned status);
// Waits for as many bytes, and takes them.
void expect_bytes(RawStream *stream, Slice bytes);
// `body` is NULL for any.
void expect_response(RawStream *stream, unsigned status, const char *body);
// Expects that nothing more comes before the end, and frees the stream.
void expect_end(RawStream *stream);
// One request on a connection of its own, which the server must then end.
void expect_only(const TestSite *site, const char *request, unsigned status, const char *body);

#endif
