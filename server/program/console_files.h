// The console's files, which are built into the program from server/console/page.
#ifndef COFFER_CONSOLE_FILES_H
#define COFFER_CONSOLE_FILES_H

#include "web/web_server.h"

// "/" is index.html, and the file X is at "/console/X". Returns false if there is none at `path`.
bool console_files_answer(Slice path, WebResponse *response);

#endif
