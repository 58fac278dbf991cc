#ifndef COFFER_LOG_LEVEL_H
#define COFFER_LOG_LEVEL_H

typedef enum { LOG_ERROR, LOG_WARNING, LOG_INFO, LOG_VERBOSE } LogLevel;

#endif
