#include "feeds/feeds.h"

const Feature FEEDS_FEATURE = {0};
