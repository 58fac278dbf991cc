#include "common/feature.h"

// Every member is a pointer of some kind.
static bool has_member(const Feature *feature, size_t member) {
    static const Feature EMPTY = {0};
    size_t offset = member * sizeof(void *);
    return memcmp((const char *)feature + offset, (const char *)&EMPTY + offset, sizeof(void *)) !=
           0;
}

void feature_index_build(FeatureIndex *index, Features features) {
    for (size_t member = 0; member < FEATURE_MEMBERS; member++) {
        size_t count = 0;
        FEATURES_EACH (feature, features) {
            REQUIRE(feature - features < FEATURES_MAX);
            if (has_member(*feature, member)) {
                index->with[member][count++] = *feature;
            }
        }
        index->with[member][count] = NULL;
    }
}
