// The web server alone, on a thread and a free loopback port, with a site that a test steers by its
// requests:
//   /now/...        answers at once, with a line for each part of the request
//   /echo           is admitted, and answers with its body
//   /wait           is admitted, and waits
//   /large?N        is admitted, and answers with N bytes
//   /stream?N       is admitted, and streams N bytes
//   /release        answers those that wait, and ends the streams with "end"
//   /delivered      answers with what the oldest stream has delivered
//   /socket         is the WebSocket
#ifndef COFFER_TEST_SITE_H
#define COFFER_TEST_SITE_H

#include "web/web_server.h"

enum { KIB = 1024, MIB = KIB * KIB, TEST_BODY_BYTES_MAX = MIB };

typedef struct TestSite TestSite;

// A limit of 0 is one that no test meets.
TestSite *test_site_start(WebLimits limits);
// Demands that every handler has been told that it is gone.
void test_site_stop(TestSite *site);
uint16_t test_site_port(const TestSite *site);
// Waits until that many handlers have yet to be gone.
void test_site_await_handlers(const TestSite *site, int count);
// What /large and /stream send. The caller frees it.
Buffer test_site_pattern(size_t size);

#endif
