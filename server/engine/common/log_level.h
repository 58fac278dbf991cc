// How much the log says. Each level includes those before it.
#ifndef COFFER_LOG_LEVEL_H
#define COFFER_LOG_LEVEL_H

typedef enum { LOG_ERROR, LOG_WARNING, LOG_INFO, LOG_VERBOSE } LogLevel;

#endif
