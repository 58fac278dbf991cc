#include "formats/stack_bytes.h"

// How much follows a stack's count.
typedef enum { FORM_PLAIN, FORM_TRAITS, FORM_IDENTITY } Form;

static Form form_of(Stack stack) {
    if (stack_details(stack).data || stack_details(stack).bound_to.size) {
        return FORM_IDENTITY;
    }
    bool has_more = stack.serial || stack_is_special(stack) || stack.marks || stack.is_turned;
    return has_more ? FORM_TRAITS : FORM_PLAIN;
}

static void encode_traits(Buffer *out, Stack stack, Form form) {
    Details details = stack_details(stack);
    buffer_put(out, (uint64_t)stack.serial, 8);
    buffer_put(out, stack.is_turned, 1);
    buffer_put(out, (stack.marks & HAND_MARK) != 0, 1);
    buffer_put(out, stack.marks & BELT_MARKS, 2);
    buffer_put(out, details.tags.count, 2);
    for (size_t i = 0; i < details.tags.count; i++) {
        buffer_put_sized(out, slice_of(details.tags.at[i].name), 1);
        buffer_put(out, (uint64_t)details.tags.at[i].value, 4);
    }
    if (form == FORM_IDENTITY) {
        buffer_put_sized(out, data_text(details.data), 2);
        buffer_put_sized(out, details.bound_to, 1);
    }
    size_t count_at = out->size;
    size_t count = 0;
    buffer_put(out, 0, 2);
    for (uint32_t i = 0; i < stack_length(stack); i++) {
        if (stack_inside(stack, i).count) {
            buffer_put(out, i, 2);
            stack_encode(out, stack_inside(stack, i));
            buffer_put_at(out, count_at, ++count, 2);
        }
    }
}

void stack_encode(Buffer *out, Stack stack) {
    Form form = form_of(stack);
    buffer_put_sized(out, slice_of(stack.item->key), 1);
    buffer_put(out, (uint64_t)stack.count, 4);
    buffer_put(out, form, 1);
    if (form != FORM_PLAIN) {
        encode_traits(out, stack, form);
    }
}

// A stack up to its contents.
typedef struct {
    Slice key;
    Stack stack;
    TagSet tags;
    Slice data;
    Slice bound_to;
    size_t inside;
} Head;

static bool read_head(Reader *reader, Head *head) {
    head->key = reader_sized(reader, 1);
    head->stack = (Stack){.count = (int64_t)reader_int(reader, 4)};
    head->tags.count = head->inside = 0;
    head->data = head->bound_to = (Slice){0};
    uint64_t form = reader_int(reader, 1);
    if (form != FORM_PLAIN) {
        head->stack.serial = (int64_t)reader_int(reader, 8);
        head->stack.is_turned = reader_int(reader, 1);
        head->stack.marks = reader_int(reader, 1) ? HAND_MARK : 0;
        head->stack.marks |= (uint32_t)reader_int(reader, 2);
        for (uint64_t tags = reader_int(reader, 2); tags && !reader->failed; tags--) {
            Slice name = reader_sized(reader, 1);
            int64_t value = (int64_t)reader_int(reader, 4);
            reader->failed |=
                !is_tag_name(name) || value > COUNT_MAX || !tags_set(&head->tags, name, value);
        }
        if (form == FORM_IDENTITY) {
            head->data = reader_sized(reader, 2);
            head->bound_to = reader_sized(reader, 1);
        }
        head->inside = (size_t)reader_int(reader, 2);
    }
    return !reader->failed && form <= FORM_IDENTITY && head->data.size <= STACK_DATA_BYTES_MAX &&
           (head->bound_to.size == 0 || is_name(head->bound_to)) && is_name(head->key) &&
           head->stack.count > 0 && head->stack.count <= COUNT_MAX && head->stack.serial >= 0 &&
           (head->inside == 0 || head->stack.count == 1);
}

static bool decode(Reader *reader, Catalog *catalog, int depth, Stack *stack) {
    Head head;
    *stack = (Stack){0};
    if (!read_head(reader, &head) || (head.inside && depth == BAG_DEPTH_MAX)) {
        return false;
    }
    head.stack.item = catalog_item_or_placeholder(catalog, head.key);
    LIST(Stack) contents = {0};
    bool is_sound = true;
    while (is_sound && head.inside--) {
        size_t index = (size_t)reader_int(reader, 2);
        is_sound = index >= contents.count && index < BAG_SLOTS_MAX;
        while (is_sound && contents.count <= index) {
            LIST_ADD(contents, (Stack){0});
        }
        is_sound = is_sound && decode(reader, catalog, depth + 1, &contents.at[index]);
    }
    Details details = {tags_of(&head.tags), data_create(head.data), head.bound_to};
    *stack = stack_with(head.stack, details, contents.at, (uint32_t)contents.count);
    data_release(details.data);
    LIST_EACH (i, contents) {
        stack_release(contents.at[i]);
    }
    free(contents.at);
    return is_sound;
}

bool stack_decode(Reader *reader, Catalog *catalog, Stack *stack) {
    return decode(reader, catalog, 0, stack);
}

bool stack_visit_encoded(Slice bytes, UnitsVisitor *visit, void *context) {
    Reader reader = reader_of(bytes);
    Head head;
    size_t unread = 1;
    for (; unread && read_head(&reader, &head); unread--) {
        visit(context, head.key, head.stack.count);
        unread += head.inside;
        reader_bytes(&reader, unread > 1 ? 2 : 0);
    }
    return unread == 0;
}

void stack_visit_encoded_bindings(Slice bytes, void (*visit)(void *context, Slice name),
                                  void *context) {
    Reader reader = reader_of(bytes);
    Head head;
    for (size_t unread = 1; unread && read_head(&reader, &head); unread--) {
        if (head.bound_to.size) {
            visit(context, head.bound_to);
        }
        unread += head.inside;
        reader_bytes(&reader, unread > 1 ? 2 : 0);
    }
}

static Stack rebase_stack(Stack stack, Catalog *catalog) {
    Stack contents[BAG_SLOTS_MAX];
    uint32_t length = stack_length(stack);
    for (uint32_t i = 0; i < length; i++) {
        Stack inside = stack_inside(stack, i);
        contents[i] = inside.count ? rebase_stack(inside, catalog) : inside;
    }
    stack.item = catalog_item_or_placeholder(catalog, slice_of(stack.item->key));
    return stack_with_contents(stack, contents, length);
}

Inventory *inventory_rebase(const Inventory *inventory, Catalog *catalog, const Layout *layout) {
    Inventory *rebased = inventory_create_like(inventory, layout);
    rebased->selected = inventory->selected;
    for (Walk walk = walk_over(&CONFIRMED, inventory, PURPOSES_ALL); walk_next(&walk);) {
        if (!container_is_window(walk.ref.container)) {
            char name[SLOT_NAME_BYTES];
            slot_saved_name(walk.ref, name);
            Stack stack = rebase_stack(walk.stack, catalog);
            bool is_restored = inventory_restore(rebased, slice_of(name), stack);
            REQUIRE(is_restored);
            stack_release(stack);
        }
    }
    LIST_EACH (i, rebased->containers) {
        Container *container = rebased->containers.at[i];
        const Container *was = inventory_container(inventory, slice_of(container->key));
        container->is_locked &= !was || was->purpose != PURPOSE_BANK || was->is_locked;
    }
    return rebased;
}
