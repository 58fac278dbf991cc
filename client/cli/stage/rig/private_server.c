#include "rig/private_server.h"

#include "base/alloc.h"
#include "loopback/loopback.h"
#include "os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMPLAINT_BYTES_MAX = 64 * 1024 };

extern char **environ;

static void close_file(int *file) {
    if (*file >= 0) {
        close(*file);
    }
    *file = -1;
}

PrivateServer *private_server_create(bool has_websocket, Problem *problem) {
    const char *temporary = getenv("TMPDIR");
    char *folder =
        alloc_printf("%s/coffer-test-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (mkdtemp(folder) == NULL) {
        fail(problem, "cannot make the folder %s: %s", folder, strerror(errno));
        free(folder);
        return NULL;
    }
    PrivateServer *server = NEW(PrivateServer);
    *server = (PrivateServer){.folder = folder, .log = -1};
    server->web_keeper = has_websocket ? loopback_socket(SOCK_STREAM, 0) : -1;
    server->port_keeper = loopback_reserve_port(&server->port);
    if ((has_websocket && server->web_keeper < 0) || server->port_keeper < 0) {
        fail(problem, "cannot find a port for the server: %s", strerror(errno));
        private_server_destroy(server);
        return NULL;
    }
    return server;
}

uint16_t private_server_port(const PrivateServer *server) {
    return server->web_keeper >= 0 ? loopback_port(server->web_keeper) : server->port;
}

static void reap(PrivateServer *server) {
    while (waitpid(server->process, &server->status, 0) < 0 && errno == EINTR) {
    }
    server->process = 0;
    server->is_listening = false;
    close_file(&server->log);
}

static void remove_folder(const char *path) {
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        }
        closedir(folder);
    }
    rmdir(path);
}

void private_server_destroy(PrivateServer *server) {
    if (server == NULL) {
        return;
    }
    if (server->process) {
        kill(server->process, SIGKILL);
        reap(server);
    }
    close_file(&server->port_keeper);
    close_file(&server->web_keeper);
    remove_folder(server->folder);
    buffer_free(&server->line);
    buffer_free(&server->complaints);
    free(server->folder);
    free(server->catalog);
    free(server);
}

// In the child. The user's own COFFER_ settings must not reach a test's server.
_Noreturn static void become_server(const PrivateServer *server, const char *program, int log,
                                    bool audits) {
    char **kept = environ;
    for (char **variable = environ; *variable; variable++) {
        if (strncmp(*variable, "COFFER_", strlen("COFFER_")) != 0) {
            *kept++ = *variable;
        }
    }
    *kept = NULL;
    setenv(server->database ? "COFFER_DATABASE" : "COFFER_DATA",
           server->database ? server->database : server->folder, true);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(log, STDERR_FILENO);
    char listen[32];
    snprintf(listen, sizeof listen, "127.0.0.1:%u", server->port);
    if (server->web_keeper >= 0) {
        char web[32];
        snprintf(web, sizeof web, "127.0.0.1:%u", private_server_port(server));
        setenv("COFFER_WEB", web, true);
    }
    if (audits) {
        dup2(log, STDOUT_FILENO);
        execl(program, program, "audit", NULL);
    }
    // Sessions last as long as they can, so that `server advance` logs nobody out.
    execl(program, program, "serve", "--dev", "--listen", listen, "--rate-limit", "0",
          "--snapshot-interval", "0", "--test-clock", "--session-life", "4294967295",
          server->catalog ? "--catalog" : NULL, server->catalog, NULL);
    fprintf(stderr, "cannot run %s: %s\n", program, strerror(errno));
    _exit(EXIT_FAILURE);
}

static bool run(PrivateServer *server, bool audits, Problem *problem) {
    char self[PATH_MAX] = {0};
    int log[2];
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0 || pipe(log) != 0) {
        return fail(problem, "cannot start cofferd: %s", strerror(errno));
    }
    fcntl(log[0], F_SETFL, O_NONBLOCK);
    fcntl(log[0], F_SETFD, FD_CLOEXEC);
    char *program = path_beside(self, "cofferd");
    pid_t process = fork();
    if (process == 0) {
        become_server(server, program, log[1], audits);
    }
    free(program);
    close(log[1]);
    if (process < 0) {
        close(log[0]);
        return fail(problem, "cannot start cofferd: %s", strerror(errno));
    }
    server->process = process;
    server->log = log[0];
    server->is_told_to_end = audits;
    server->complaints.size = 0;
    return true;
}

bool private_server_start(PrivateServer *server, Problem *problem) {
    return run(server, false, problem);
}

bool private_server_audit(PrivateServer *server, Problem *problem) {
    return run(server, true, problem);
}

void private_server_signal(PrivateServer *server, int signal) {
    REQUIRE(server->process > 0);
    server->is_told_to_end = true;
    kill(server->process, signal);
}

static void take_line(PrivateServer *server, const char *line) {
    const char *after_time = strchr(line, ' ');
    bool is_info = after_time && strncmp(after_time, " info ", strlen(" info ")) == 0;
    if (is_info && !server->is_listening && strstr(line, "listening on 127.0.0.1:")) {
        server->is_listening = true;
    } else if (!is_info && server->complaints.size < COMPLAINT_BYTES_MAX) {
        buffer_printf(&server->complaints, "cofferd: %s\n", line);
    }
}

void private_server_listen(PrivateServer *server) {
    char bytes[4096];
    ssize_t size = -1;
    while (server->log >= 0 && (size = read(server->log, bytes, sizeof bytes)) > 0) {
        for (ssize_t i = 0; i < size; i++) {
            if (bytes[i] == '\n') {
                take_line(server, buffer_text(&server->line));
                server->line.size = 0;
            } else {
                buffer_put(&server->line, (uint8_t)bytes[i], 1);
            }
        }
    }
    if (size == 0) {
        reap(server);
    }
}
