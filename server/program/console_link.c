// `cofferd link`: prints a link that signs in to the console. The ticket is in the fragment, which
// a browser sends to no server.
#include "node/secrets.h"
#include "program/commands.h"
#include "program/settings.h"
#include "proto/codec.h"
#include "proto/ticket.h"

#include <time.h>

static bool read_claims(const Invocation *invocation, Claims *claims, Problem *problem) {
    static const Role ROLES[] = {ROLE_GAME, ROLE_SUPPORT, ROLE_VIEWER};
    Slice name = slice_of(option_text(invocation, "name"));
    int role = 0;
    int64_t seconds = 0;
    if (!option_choice(invocation, "role", "game|support|viewer", &role, problem) ||
        !option_int(invocation, "expires-in", 1, INT32_MAX, &seconds, problem)) {
        return false;
    }
    if (!is_name(name)) {
        return fail(problem, "--name: %s", reason_text(REASON_BAD_NAME));
    }
    *claims = (Claims){.role = ROLES[role], .expires_at = time(NULL) + seconds};
    slice_copy_text(name, claims->name, sizeof claims->name);
    return true;
}

// It ends with a slash.
static bool put_url(Buffer *out, const char *given, const Settings *settings, Problem *problem) {
    if (given) {
        Slice url = slice_of(given);
        if (!slice_starts_with(url, "http://") && !slice_starts_with(url, "https://")) {
            return fail(problem, "--console-url must start with http:// or https://");
        }
        buffer_printf(out, "%s%s", given, given[url.size - 1] == '/' ? "" : "/");
        return true;
    }
    if (!settings->web.is_given || web_address_port(&settings->web.address) == 0) {
        return fail(problem, "give the server's --web with its port, or --console-url");
    }
    WebAddress address = web_address_to_dial(&settings->web.address);
    char text[WEB_ADDRESS_TEXT_BYTES];
    web_address_text(&address, text);
    buffer_printf(out, "%s://%s/", settings->web.has_tls ? "https" : "http", text);
    return true;
}

static bool put_ticket(Buffer *out, const Settings *settings, const Claims *claims,
                       Problem *problem) {
    char *usual = secrets_default_path(settings->node.data);
    const char *path = settings->node.secret_file ? settings->node.secret_file : usual;
    Secrets secrets = {0};
    bool is_read = secrets_read(settings->node.is_dev ? NULL : path, &secrets, problem);
    if (is_read) {
        buffer_printf(out, "#ticket=");
        ticket_make(out, buffer_slice(&secrets.current), claims);
    }
    secrets_free(&secrets);
    free(usual);
    return is_read;
}

int command_link(const Invocation *invocation) {
    Settings settings;
    Claims claims;
    Problem problem;
    Buffer link = {0};
    int status = EXIT_SUCCESS;
    if (!settings_read(invocation, &settings, &problem) ||
        !read_claims(invocation, &claims, &problem) ||
        !put_url(&link, option_text(invocation, "console-url"), &settings, &problem)) {
        status = report_misuse(invocation, &problem);
    } else if (!put_ticket(&link, &settings, &claims, &problem)) {
        status = report_failure(invocation, &problem);
    } else {
        puts(buffer_text(&link));
    }
    buffer_free(&link);
    return status;
}
