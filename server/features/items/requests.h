// This feature's requests, and the handlers that it must define.
// Made from proto/schema.def by `./dev generate`. Do not edit.
// clang-format off
#ifndef COFFER_ITEMS_REQUESTS_H
#define COFFER_ITEMS_REQUESTS_H

#include "common/feature.h"

extern const Feature ITEMS_FEATURE;

Reason handle_rule(Request *request);
Reason handle_select(Request *request);
Reason handle_add(Request *request);
Reason handle_remove(Request *request);
Reason handle_set_slot(Request *request);
Reason handle_spend(Request *request);
Reason handle_retag(Request *request);
Reason handle_set_layout(Request *request);
Reason handle_import(Request *request);
Reason handle_transfer(Request *request);
Reason handle_clear(Request *request);
Reason handle_set_data(Request *request);
Reason handle_bind(Request *request);
Reason handle_unbind(Request *request);

#define ITEMS_REQUESTS (const RequestHandler[]){ \
    {SECTION_CLICK, handle_rule}, \
    {SECTION_SHIFT, handle_rule}, \
    {SECTION_GATHER, handle_rule}, \
    {SECTION_DRAG, handle_rule}, \
    {SECTION_MOVE, handle_rule}, \
    {SECTION_SORT, handle_rule}, \
    {SECTION_TAKE_ALL, handle_rule}, \
    {SECTION_DISCARD, handle_rule}, \
    {SECTION_TURN, handle_rule}, \
    {SECTION_USE, handle_rule}, \
    {SECTION_COMBINE, handle_rule}, \
    {SECTION_BELT, handle_rule}, \
    {SECTION_UNBELT, handle_rule}, \
    {SECTION_PRESS, handle_rule}, \
    {SECTION_SELECT, handle_select}, \
    {SECTION_HOTBAR_SWAP, handle_rule}, \
    {SECTION_DEPOSIT, handle_rule}, \
    {SECTION_ADD, handle_add}, \
    {SECTION_REMOVE, handle_remove}, \
    {SECTION_SET_SLOT, handle_set_slot}, \
    {SECTION_SPEND, handle_spend}, \
    {SECTION_RETAG, handle_retag}, \
    {SECTION_SET_LAYOUT, handle_set_layout}, \
    {SECTION_IMPORT, handle_import}, \
    {SECTION_TRANSFER, handle_transfer}, \
    {SECTION_CLEAR, handle_clear}, \
    {SECTION_SET_DATA, handle_set_data}, \
    {SECTION_BIND, handle_bind}, \
    {SECTION_UNBIND, handle_unbind}, \
    {0}}

#endif
