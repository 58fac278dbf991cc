// Judges one inventory that the server shows. Revisions and serials are the server's to choose, so
// the model learns each when it is first shown, and holds the server to it from then on.
#include "dispatch/engine.h"
#include "records.h"

int64_t serial_expected(Judge *judge, int identity, int64_t shown) {
    if (identity == 0) {
        return 0;
    }
    int64_t *serial = &judge->model.serials.at[identity - 1];
    if (*serial == 0) {
        CHECK("serials", shown, "a stack lacks its serial");
        CHECK("serials", !map_get(&judge->serials, MAP_KEY(shown)),
              "the serial %" PRId64 " is given twice", shown);
        map_put(&judge->serials, MAP_KEY(shown), judge);
        *serial = shown;
    }
    return *serial;
}

// It stops where the pictures differ otherwise, since that is the better report.
static void learn_serials(Judge *judge, Picture *expected, const Picture *shown) {
    for (size_t i = 0; i < expected->count && expected->count == shown->count; i++) {
        Line *line = &expected->lines[i];
        const Line *seen = &shown->lines[i];
        if (line->item != seen->item || line->slot != seen->slot || line->count != seen->count) {
            return;
        }
        line->serial = line->serial < 0 ? serial_expected(judge, (int)-line->serial, seen->serial)
                                        : line->serial;
    }
}

bool shown_matches(Judge *judge, Picture *expected, const Picture *shown) {
    learn_serials(judge, expected, shown);
    return picture_wire_fingerprint(expected) == picture_wire_fingerprint(shown);
}

static void learn_revision(Judge *judge, int holder, int64_t shown) {
    int64_t *revision = &judge->model.holders[holder].revision;
    if (*revision == REVISION_UNSEEN) {
        // Or a guard that was meant for an earlier holder of the name could pass.
        CHECK("snapshot", shown > judge->highest_revisions[holder], "%s takes up an old revision",
              holder_name(holder).text);
        *revision = shown;
    }
    judge->highest_revisions[holder] = *revision;
}

int locks_of(const Model *model, int holder) {
    const LayoutRule *layout = layout_in_force(model, holder);
    int locks = 0;
    for (const BoxRule *rule = layout->boxes; rule < layout->boxes + layout->box_count; rule++) {
        locks |=
            (rule->is_bank && !grant_is_in_force(model, model->holders[holder].banks[rule->rack]))
            << rule->rack;
    }
    return locks;
}

static void note_situations(const Judge *judge, int holder, const Picture *picture) {
    int64_t *seen = judge->coverage->seen;
    const LayoutRule *layout = layout_in_force(&judge->model, holder);
    for (const BoxRule *rule = layout->boxes; rule < layout->boxes + layout->box_count; rule++) {
        seen[SEEN_TAKE_ONLY] +=
            rule->is_take_only && rack_units(judge->model.holders[holder].racks[rule->rack]);
    }
    seen[SEEN_LARGE_PILE] += judge->model.holders[holder].slots > PILE_SLOTS;
    seen[SEEN_SELECTED] += picture->selected > 0;
    int64_t capacity = 0;
    for (const Line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->item == NO_ITEM) {
            capacity = line->count;
            continue;
        }
        const ItemRule *rule = &judge->model.edition->items[line->item];
        seen[SEEN_PLACEHOLDER] += !rule->exists;
        seen[SEEN_OVER_CAP] += line->count > rule->max_stack;
        seen[SEEN_LOST_SLOT] += line->depth == 0 && line->slot >= capacity;
        seen[SEEN_TURNED] += line->is_turned;
        seen[SEEN_IN_HAND] += (line->marks & IN_HAND) != 0;
        seen[SEEN_ALL_TAGS] += line->tags.of[SHEAF] && tag_count(&line->tags) == TAGS_MAX;
        seen[SEEN_LONGEST_DATA] += line->data == DATA_LONGEST;
        seen[SEEN_NESTED_BAG] += line->depth > 1;
    }
}

void shown_check(Judge *judge, Caller *caller, const Shown *shown, Sight *sight) {
    CHECK("changes", !shown->is_patched || (caller && !sight->is_due_whole && !sight->own_revision),
          "%s must come whole", holder_name(sight->holder).text);
    sight->is_due_whole = false;
    judge->coverage->seen[SEEN_FOLLOWED_PATCH] += shown->is_patched && shown->is_followed;
    CHECK("rights",
          shown->holder == sight->holder && shown->is_watched == sight->is_watched &&
              shown->is_followed == sight->is_followed,
          "%s is shown, not %s", holder_name(shown->holder).text, holder_name(sight->holder).text);
    if (sight->own_revision == REVISION_UNSEEN) {
        sight->own_revision = shown->picture.revision;
    } else if (!sight->is_watched && !sight->own_revision) {
        learn_revision(judge, sight->holder, shown->picture.revision);
    }
    Picture expected;
    picture_of_model(&expected, &judge->model, sight);
    learn_serials(judge, &expected, &shown->picture);
    sight->locks = locks_of(&judge->model, sight->holder);
    sight->fingerprint = picture_fingerprint(&expected);
    sight->wire_fingerprint = picture_wire_fingerprint(&expected);
    CHECK("snapshot", sight->wire_fingerprint == picture_wire_fingerprint(&shown->picture),
          "%s\n  server: %s\n  model:  %s", holder_name(sight->holder).text,
          picture_text(&shown->picture), picture_text(&expected));
    note_situations(judge, sight->holder, &expected);
    if (caller && caller->takes_changes && !sight->is_watched) {
        patches_keep_base(caller, sight, &expected);
    }
}
