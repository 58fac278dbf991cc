#include "dispatch/handling.h"

const Feature MAILINGS_FEATURE = {0};
