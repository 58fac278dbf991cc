#include "wiring/features.h"

#include "admin/requests.h"
#include "batches/requests.h"
#include "chests/requests.h"
#include "clock/requests.h"
#include "crafting/requests.h"
#include "directory/requests.h"
#include "dispatch/layers.h"
#include "erasure/erasure.h"
#include "feeds/feeds.h"
#include "ground/requests.h"
#include "guilds/requests.h"
#include "history/requests.h"
#include "items/requests.h"
#include "kinds/requests.h"
#include "loot/requests.h"
#include "mail/requests.h"
#include "mailings/requests.h"
#include "purge/purge.h"
#include "rights/requests.h"
#include "shops/requests.h"
#include "spoiling/spoiling.h"
#include "subscriptions/requests.h"
#include "trades/requests.h"

// Hooks and processes run in this order.
// clang-format off
const Feature *const ALL_FEATURES[] = {
    ENGINE_LAYERS,
    &ADMIN_FEATURE,
    &BATCHES_FEATURE,
    &CHESTS_FEATURE,
    &CLOCK_FEATURE,
    &CRAFTING_FEATURE,
    &DIRECTORY_FEATURE,
    &ERASURE_FEATURE,
    &FEEDS_FEATURE,
    &GROUND_FEATURE,
    &GUILDS_FEATURE,
    &HISTORY_FEATURE,
    &ITEMS_FEATURE,
    &KINDS_FEATURE,
    &LOOT_FEATURE,
    &MAIL_FEATURE,
    &MAILINGS_FEATURE,
    &PURGE_FEATURE,
    &RIGHTS_FEATURE,
    &SHOPS_FEATURE,
    &SPOILING_FEATURE,
    &SUBSCRIPTIONS_FEATURE,
    &TRADES_FEATURE,
    NULL,
};
// clang-format on
