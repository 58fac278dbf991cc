#include "dispatch/handling.h"

const Feature DIRECTORY_FEATURE = {0};
