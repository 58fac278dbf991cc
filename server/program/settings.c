#include "program/settings.h"

#include "postgres/statements.h"
#include "program/log_formats.h"
#include "program/sample_catalog.h"
#include "proto/codec.h"

#include <string.h>

enum { YEAR_SECONDS = 365 * 24 * 3600 };

// A port alone, as "9100" or ":9100", gets the usual host.
static char *with_host(const char *text, const char *usual_host) {
    const char *port = text + (text[0] == ':');
    bool is_port = *port && port[strspn(port, "0123456789")] == '\0';
    return is_port ? alloc_printf("%s:%s", usual_host, port) : alloc_text(text);
}

static bool read_listen(const Invocation *invocation, Settings *settings, Problem *problem) {
    const char *text = option_text(invocation, "listen");
    char *whole = with_host(text ? text : "7777", settings->node.is_dev ? "127.0.0.1" : "0.0.0.0");
    bool is_read = address_parse(whole, &settings->listen, problem) ||
                   fail(problem, "--listen: %s", problem->text);
    free(whole);
    return is_read;
}

static bool read_listener(const Invocation *invocation, const char *option, Listener *listener,
                          Problem *problem) {
    const char *text = option_text(invocation, option);
    listener->is_given = text != NULL;
    if (text == NULL) {
        return true;
    }
    char *whole = with_host(text, "127.0.0.1");
    bool is_read = web_address_parse(whole, &listener->address, problem) ||
                   fail(problem, "--%s: %s", option, problem->text);
    free(whole);
    return is_read;
}

static bool is_exposed(const Listener *listener) {
    return listener->is_given && !web_address_is_loopback(&listener->address);
}

static bool is_loopback(const Settings *settings) {
    return address_is_loopback(settings->listen) && !is_exposed(&settings->web) &&
           !is_exposed(&settings->websocket);
}

static bool read_addresses(const Invocation *invocation, Settings *settings, Problem *problem) {
    if (!read_listen(invocation, settings, problem) ||
        !read_listener(invocation, "http", &settings->http, problem) ||
        !read_listener(invocation, "web", &settings->web, problem) ||
        !read_listener(invocation, "websocket", &settings->websocket, problem)) {
        return false;
    }
    settings->node.is_loopback = is_loopback(settings);
    return !settings->node.is_dev || settings->node.is_loopback ||
           fail(problem, "--dev has a secret that everyone knows, so it listens only on loopback");
}

// Beside --websocket, the certificate is for the players' host name, which is seldom the one by
// which --web is reached. So --web then does without it wherever that is allowed.
static void share_certificate(Settings *settings, bool has_proxy) {
    settings->websocket.has_tls = true;
    settings->web.has_tls =
        !settings->websocket.is_given || (is_exposed(&settings->web) && !has_proxy);
}

// A proxy may well speak TLS to the server, so the two go together.
static bool read_tls(const Invocation *invocation, Settings *settings, Problem *problem) {
    settings->tls_cert = option_text(invocation, "tls-cert");
    settings->tls_key = option_text(invocation, "tls-key");
    bool has_proxy = option_text(invocation, "web-behind-proxy") != NULL;
    if (!settings->tls_cert != !settings->tls_key) {
        return fail(problem, "--tls-cert and --tls-key need each other");
    }
    if (settings->tls_cert) {
        share_certificate(settings, has_proxy);
    }
    if (settings->tls_cert || has_proxy) {
        return settings->web.is_given || settings->websocket.is_given ||
               fail(problem, "--%s needs --web or --websocket",
                    has_proxy ? "web-behind-proxy" : "tls-cert");
    }
    return (!is_exposed(&settings->web) && !is_exposed(&settings->websocket)) ||
           fail(problem, "off loopback, --%s needs --tls-cert and --tls-key, or --web-behind-proxy",
                is_exposed(&settings->web) ? "web" : "websocket");
}

static bool read_limits(const Invocation *invocation, EngineSettings *engine, Problem *problem) {
    bool is_read =
        option_int(invocation, "rate-limit", 0, 1000000, &engine->rate_limit, problem) &&
        option_int(invocation, "max-clients", 1, CLIENTS_MAX, &engine->max_clients, problem) &&
        option_int(invocation, "max-events", PILE_SLOTS, INT32_MAX, &engine->max_events, problem) &&
        option_int(invocation, "max-keys", 1, INT32_MAX, &engine->max_keys, problem) &&
        option_int(invocation, "ledger-age", 0, UINT32_MAX, &engine->ledger_ms, problem) &&
        option_int(invocation, "ledger-size", 0, INT64_MAX / 2, &engine->ledger_bytes, problem) &&
        option_int(invocation, "snapshot-interval", 0, YEAR_SECONDS, &engine->snapshot_ms,
                   problem) &&
        option_int(invocation, "session-life", 1, UINT32_MAX, &engine->session_ms, problem);
    if (is_read) {
        engine->snapshot_ms *= 1000;
        engine->session_ms *= 1000;
        engine->ledger_ms *= 1000;
    }
    return is_read;
}

bool settings_read_database(const Invocation *invocation, const char **url, const char **world,
                            Problem *problem) {
    *url = option_text(invocation, "database");
    *world = option_text(invocation, "world");
    if (*url == NULL) {
        return *world == NULL || fail(problem, "--world needs --database");
    }
    *world = *world ? *world : "main";
    return postgres_check_url(*url, problem) &&
           (is_name(slice_of(*world)) ||
            fail(problem, "--world: %s", reason_text(REASON_BAD_NAME)));
}

bool settings_read(const Invocation *invocation, Settings *settings, Problem *problem) {
    *settings = (Settings){{.catalog = catalog_or_sample(option_text(invocation, "catalog")),
                            .data = option_text(invocation, "data")}};
    const char *dev = NULL;
    int level = 0;
    int format = 0;
    if (!option_either(invocation, "dev", &dev, "secret-file", &settings->node.secret_file,
                       problem) ||
        !option_choice(invocation, "log-level", LOG_LEVELS, &level, problem) ||
        !option_choice(invocation, "log-format", LOG_FORMATS, &format, problem)) {
        return false;
    }
    settings->node.is_dev = dev != NULL;
    settings->node.log =
        (Log){.level = (LogLevel)level, .write = format == 1 ? log_as_json : log_as_text};
    settings->node.engine.log_level = settings->node.log.level;
    settings->node.engine.audience = option_text(invocation, "audience");
    settings->node.engine.has_test_clock = option_text(invocation, "test-clock") != NULL;
    if (settings->node.engine.has_test_clock && !settings->node.is_dev) {
        return fail(problem, "--test-clock needs --dev, since the clock cannot be set back");
    }
    return (*settings->node.engine.audience || fail(problem, "--audience needs a name")) &&
           (*settings->node.data || fail(problem, "--data needs a folder")) &&
           settings_read_database(invocation, &settings->database, &settings->node.engine.world,
                                  problem) &&
           read_addresses(invocation, settings, problem) &&
           read_tls(invocation, settings, problem) &&
           read_limits(invocation, &settings->node.engine, problem);
}
