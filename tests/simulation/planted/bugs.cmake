# The bugs that the simulator must catch. FIND occurs once in FILE, and PUT takes its place in a
# copy. CAUGHT_BY names the promises that may be the first to break.

# The server's.

planted_bug(answer_before_sync FILE server/engine/documents/commits.c CAUGHT_BY durability
  FIND "commits->is_saving = true;"
  PUT "commits->is_saving = true; release(engine, &commits->saving);")

planted_bug(failed_commit_ignored FILE server/engine/documents/commits.c CAUGHT_BY durability
  FIND "if (job->failed) {"
  PUT "if (false) {")

planted_bug(request_id_lost FILE server/engine/sessions/session.c CAUGHT_BY once|snapshot
  FIND "session_find_answer(const Session *session, int64_t sequence) {"
  PUT "session_find_answer(const Session *session, int64_t sequence) { return NULL;")

planted_bug(request_runs_again_after_restart FILE server/engine/sessions/session.c
  CAUGHT_BY once|snapshot
  FIND "slice_strip(&cell.name, \"a\")"
  PUT "false")

planted_bug(chest_saved_without_player FILE server/engine/transaction/transaction.c CAUGHT_BY saved
  FIND "owner_save_slot(engine, owner, ref, after"
  PUT "if (owner_kind(owner) != OWNER_PLAYER || transaction->owners.count == 1)
       owner_save_slot(engine, owner, ref, after")

planted_bug(refusal_keeps_changes FILE server/engine/transaction/transaction.c
  CAUGHT_BY snapshot|saved|answer
  FIND "txn_rewind(&transaction->slots, 0);"
  PUT "conservation_end_step(&transaction->conservation, &transaction->slots, 0, &(Amount){0});
       transaction->leaving.count = 0; transaction_commit(engine, (Origin){\"batch\"});")

planted_bug(rights_not_rechecked FILE server/engine/dispatch/running.c SEED 7 CAUGHT_BY answer
  FIND "recheck_connection(request->actor->connection);"
  PUT "")

planted_bug(revocation_not_saved FILE server/engine/access/rights.c CAUGHT_BY answer|rights|snapshot SEED 3
  FIND "Owner *owner, Slice name) {
    forget(owner, name);"
  PUT "Owner *owner, Slice name) { forget(owner, name); return;")

planted_bug(handles_repeat FILE server/engine/replication/views.c CAUGHT_BY handles|rights
  FIND "world->counters.transactions"
  PUT "world->counters.transactions % 1000 + 1")

planted_bug(second_viewer_not_told FILE server/engine/replication/replica.c CAUGHT_BY told
  FIND "View *view = replica_find_view(audience->viewers"
  PUT "if (i > 0) break; View *view = replica_find_view(audience->viewers")

planted_bug(failed_load_taken_for_empty FILE server/engine/documents/cache.c SEED 2
  CAUGHT_BY answer|login|saved|snapshot
  FIND "if (job->failed) {"
  PUT "if (false) {")

planted_bug(loser_told_to_log_in_again FILE server/engine/sessions/login.c CAUGHT_BY login
  FIND "return REASON_REPLACED;
    }
    return latest->end;"
  PUT "return REASON_SESSION_EXPIRED; } return latest->end;")

planted_bug(old_item_ids_accepted FILE server/engine/dispatch/running.c CAUGHT_BY answer
  FIND "request->catalog_hash == engine->catalog->hash"
  PUT "true")

planted_bug(event_passed_over FILE server/engine/replication/events.c CAUGHT_BY events
  FIND "MAX_OF(confirmed, after) + 1"
  PUT "MAX_OF(confirmed, after) + 2")

planted_bug(owner_read_while_behind FILE server/engine/documents/owner.c CAUGHT_BY time
  FIND "owner_await_catching_up(engine, waiter, *owner)"
  PUT "REASON_OK")

planted_bug(owners_in_use_fall_behind FILE server/engine/dispatch/engine.c SEED 2
  CAUGHT_BY time
  FIND "catching_up_tick(engine);"
  PUT "")

planted_bug(clock_jump_not_told FILE server/features/clock/clock.c SEED 4 CAUGHT_BY clock|told
  FIND "is_old || !still_holds(engine, told)"
  PUT "is_old || !told->is_taken")

planted_bug(merging_gains_freshness FILE shared/rules/ageing.c SEED 2
  CAUGHT_BY snapshot|saved
  FIND "gap % total * fresher / total"
  PUT "(gap % total * fresher + total - 1) / total")

planted_bug(product_new_when_noticed FILE server/rules/spoil.c SEED 2
  CAUGHT_BY snapshot|saved|time
  FIND "age_of_new(item, age.time_ms, age.slowing)"
  PUT "age_of_new(item, job->until_ms, age.slowing)")

planted_bug(restored_food_is_new FILE server/engine/transaction/worst_ages.c SEED 2
  CAUGHT_BY ledger|snapshot|saved
  FIND "if (age.slowing == 0) {"
  PUT "if (true) {")

planted_bug(orders_never_move_up FILE server/features/crafting/queue.c SEED 4
  CAUGHT_BY snapshot|time
  FIND "MIN_OF(order->begins_ms, free_at_ms)"
  PUT "order->begins_ms")

planted_bug(held_units_weigh_nothing FILE shared/rules/allowance.c SEED 3
  CAUGHT_BY snapshot|answer|saved|time
  FIND "plan->max_weight - weight_with_held(txn, container)"
  PUT "plan->max_weight - container_weight(txn, container)")

planted_bug(furnace_begins_late FILE server/features/crafting/furnace.c SEED 3
  CAUGHT_BY snapshot|time
  FIND "now_ms = transaction_slots(engine)->now_ms;"
  PUT "now_ms = engine->clock.now_ms;")

planted_bug(crafts_not_saved FILE server/features/crafting/workload.c SEED 3
  CAUGHT_BY snapshot|time
  FIND "        write_cell(engine, owner, workload);
    }
    buffer_free"
  PUT "} buffer_free")

planted_bug(pile_expires_early FILE server/engine/documents/timers.c CAUGHT_BY ground
  FIND "engine->clock.now_ms, timer)"
  PUT "engine->clock.now_ms + 1000, timer)")

planted_bug(watcher_not_told FILE server/engine/replication/replica.c CAUGHT_BY told
  FIND "is_stale = true"
  PUT "is_stale = false")

planted_bug(key_not_saved FILE server/engine/dispatch/keys.c CAUGHT_BY once|answer|snapshot
  FIND "Patches *patches = commits_patches(engine);"
  PUT "Patches *patches = NULL; return;")

planted_bug(dry_run_changes_rights FILE server/engine/dispatch/running.c
  CAUGHT_BY answer|rights|snapshot|told
  FIND "transaction_abort(request->engine);"
  PUT "LIST_EACH (i, request->effects) { Effect *effect = &request->effects.at[i];
       if (request->is_dry_run && effect->changes_rights && !effect->owner->staged.is_new)
       effect->apply(request, effect); } transaction_abort(request->engine);")

planted_bug(step_guard_sees_the_batch FILE server/engine/dispatch/handling.c CAUGHT_BY answer SEED 8
  FIND "(*owner)->staged.is_new ? NULL :"
  PUT "")

planted_bug(tied_right_outlives_session FILE server/engine/access/rights.c
  CAUGHT_BY answer|rights|snapshot|told
  FIND "MIN_OF(right->ends_at_ms, with_session)"
  PUT "right->ends_at_ms")

planted_bug(follower_not_told FILE server/engine/replication/replica.c CAUGHT_BY told
  FIND "replica_mark_follow(audience->followers.at[i]);"
  PUT "if (own) replica_mark_follow(audience->followers.at[i]);")

planted_bug(leaving_is_no_news FILE server/engine/replication/replication.c CAUGHT_BY news
  FIND "news_tell(connection, NEWS_LEFT"
  PUT "if (reason != REASON_CONNECTION_LOST) news_tell(connection, NEWS_LEFT")

planted_bug(acceptance_outlives_a_change FILE server/features/trades/trade.c CAUGHT_BY trade|answer
  FIND "other->has_accepted = false;"
  PUT "")

planted_bug(letter_not_saved FILE server/features/mail/mailbox.c CAUGHT_BY mail|answer SEED 3
  FIND "save_letter(engine, mailbox, &added);"
  PUT "if (added.number != 2) save_letter(engine, mailbox, &added);")

planted_bug(undo_applies_twice FILE server/features/history/undo.c CAUGHT_BY answer
  FIND "record.head.undone_by"
  PUT "false")

planted_bug(history_forgets_mailboxes FILE server/features/history/shown_records.c CAUGHT_BY ledger
  FIND "party.kind == OWNER_MAILBOX"
  PUT "false")

planted_bug(folding_loses_balances FILE server/features/history/retention.c SEED 3 CAUGHT_BY audit
  FIND "balance_add_saved("
  PUT "if (false) balance_add_saved(")

planted_bug(changes_hide_a_lock FILE server/engine/replication/recheck.c CAUGHT_BY snapshot
  FIND "recent_forget(player);"
  PUT "")

planted_bug(patch_after_a_refusal FILE server/engine/replication/replica.c CAUGHT_BY changes
  FIND "replica->own_known = 0;"
  PUT "")

# Conservation. The server refuses what these would do, where the model expects a success.

planted_bug(transfer_leaves_a_copy FILE server/rules/bulk_move.c SEED 2 CAUGHT_BY answer
  FIND "move->units += lifted.count;"
  PUT "move->units += lifted.count; txn_write(move->txn, walk.ref, walk.stack);")

# Time.

planted_bug(ageing_by_the_wall_clock FILE server/engine/documents/world_clock.c CAUGHT_BY clock
  FIND "engine->now = now;"
  PUT "engine->clock.ahead_of_steady_ms +=
           now.unix_ms - engine->now.unix_ms - (now.steady_us - engine->now.steady_us) / 1000;
       engine->now = now;")

planted_bug(idle_clock_not_saved FILE server/engine/dispatch/engine.c CAUGHT_BY clock SEED 9
  FIND "world_clock_tick(engine);"
  PUT "")

planted_bug(folding_by_the_date FILE server/features/history/retention.c SEED 33
  CAUGHT_BY ledger|answer
  FIND "span->clock_ms + ledger_ms <= engine->clock.now_ms"
  PUT "(span->clock_ms + ledger_ms <= engine->clock.now_ms ||
        span->unix_ms + PAGE_MS + ledger_ms <= engine->now.unix_ms)")

planted_bug(pile_goes_by_its_first_stack FILE server/features/ground/piles.c SEED 16
  CAUGHT_BY ground|answer|rights
  FIND "seconds = MAX_OF(seconds, own);"
  PUT "seconds = seconds ? seconds : own;")

planted_bug(pile_not_prolonged FILE server/features/ground/piles.c SEED 3 CAUGHT_BY ground|answer|rights
  FIND "due_ms > expires_at_ms"
  PUT "false")

# Keys, names and old catalogs.

planted_bug(key_spent_on_a_leftover FILE server/features/items/items.c CAUGHT_BY answer
  FIND "request->key.size ?"
  PUT "false ?")

planted_bug(right_outlives_erasure FILE server/engine/access/rights.c CAUGHT_BY answer SEED 20
  FIND "right->generation == player->generation"
  PUT "true")

planted_bug(showing_outlives_erasure FILE server/engine/replication/watching.c SEED 23
  CAUGHT_BY rights
  FIND "owner->generation != *(const int64_t *)map_value(entry)"
  PUT "false")

planted_bug(letter_returns_to_a_successor FILE server/features/mail/letters.c SEED 11
  CAUGHT_BY told|saved|mail|ledger
  FIND "names_generation(record, sender) == letter->sender_generation"
  PUT "true")

planted_bug(later_player_is_mailed FILE server/features/mailings/mailing.c SEED 25 CAUGHT_BY mailing
  FIND "return birth.transaction <= transactions;"
  PUT "return true;")

planted_bug(delivery_is_not_saved FILE server/features/mailings/mailing.c SEED 42 CAUGHT_BY mailing
  FIND "save_recipient(recipient, false);"
  PUT "")

planted_bug(erased_player_stays_listed FILE server/engine/documents/directory.c CAUGHT_BY answer|audit
  FIND "patches_erase(patches, buffer_slice(&key));"
  PUT "")

planted_bug(batch_makes_namesakes FILE server/engine/dispatch/handling.c CAUGHT_BY answer
  FIND "similar = new_player_of("
  PUT "new_player_of(")

planted_bug(limit_without_detail FILE server/engine/dispatch/running.c CAUGHT_BY detail
  FIND "if (request->detail.size) {"
  PUT "if (request->detail.size && reason != REASON_LIMIT_REACHED) {")

planted_bug(old_slots_accepted FILE server/engine/dispatch/translation.c CAUGHT_BY answer
  FIND "return check_slots(request);"
  PUT "return REASON_OK;")

# Shares, lanes and the ledger's index.

planted_bug(share_ignored FILE server/engine/common/shares.c SEED 75
  CAUGHT_BY answer|ground
  FIND "*own >= share_of_one(quota.size)"
  PUT "false")

planted_bug(senders_share_a_share FILE server/features/mail/letters.c SEED 19
  CAUGHT_BY answer
  FIND "stacks && letter->sender_generation == sender->generation &&"
  PUT "stacks ||")

planted_bug(logins_unlimited FILE server/engine/sessions/login.c SEED 185
  CAUGHT_BY login
  FIND "budget_charge_login(connection);"
  PUT "")

planted_bug(no_trade_leaves_the_trade_open FILE server/features/trades/trades.c SEED 27
  CAUGHT_BY rights|told
  FIND "trade_end(connection, REASON_NOT_ALLOWED);"
  PUT "")

planted_bug(lossy_not_saved FILE server/engine/replication/consumers.c SEED 25
  CAUGHT_BY answer|events|ground
  FIND "world_set(engine, &LOSSY_CONSUMERS_LIST"
  PUT "world_remember(engine->world, &LOSSY_CONSUMERS_LIST")

planted_bug(follower_left_behind FILE server/engine/dispatch/engine.c SEED 5 CAUGHT_BY told
  FIND "publish_postponed(engine);"
  PUT "")

planted_bug(read_overtakes_its_commit FILE server/engine/documents/commits.c
  CAUGHT_BY answer|ledger
  FIND "commits->is_saving = true;"
  PUT "commits->is_saving = true; submit_reads(engine, &commits->saving);")

planted_bug(receiver_not_indexed FILE server/engine/transaction/ledger_index.c
  CAUGHT_BY ledger
  FIND "visit(context, term_of_owner(move.to));"
  PUT "")

planted_bug(index_entry_removed_early FILE server/features/history/retention.c SEED 9
  CAUGHT_BY ledger|audit
  FIND "index_put(&round->unlisted, &chosen_terms,"
  PUT "index_put(&round->unlisted, &kept_terms,")

# The rules'. Server and client agree on these, so only the model can tell.

planted_bug(half_rounded_down FILE shared/rules/cursor.c CAUGHT_BY snapshot|told
  FIND "there.count - there.count / 2"
  PUT "there.count / 2")

planted_bug(placeholders_merge FILE shared/rules/fitting.c CAUGHT_BY snapshot|answer
  FIND "!units.item->is_placeholder"
  PUT "true")

planted_bug(split_copies_serial FILE shared/rules/placing.c CAUGHT_BY serials
  FIND "there.count ? 0 : taken.serial"
  PUT "taken.serial")

planted_bug(bound_items_enter_chests FILE shared/rules/binding.c CAUGHT_BY snapshot|answer
  FIND "!stack_has_bound_item(stack)"
  PUT "true")

planted_bug(belt_never_refills FILE shared/rules/belt.c CAUGHT_BY snapshot
  FIND "before[slot] && !now[slot]"
  PUT "false")

planted_bug(kept_items_leave_in_bags FILE server/rules/bulk_move.c SEED 3 CAUGHT_BY snapshot|answer|saved
  FIND "inside.count && stays(move->keep, inside)"
  PUT "false")

planted_bug(any_price_will_do FILE shared/rules/shopping.c SEED 3 CAUGHT_BY answer
  FIND "is_price(buy->price, &(*offer)->price)"
  PUT "true")

# Data, binding and renaming.

planted_bug(medals_stay_free_in_a_bag FILE shared/rules/binding.c CAUGHT_BY snapshot|saved
  FIND "inside.count ? binding_apply(unworn, inside) : inside"
  PUT "stack_retain(inside)")

planted_bug(data_makes_nothing_special FILE shared/slots/details.c CAUGHT_BY snapshot|saved|ledger
  FIND "return details.data == NULL;"
  PUT "return true;")

planted_bug(cursor_evades_the_weight FILE shared/rules/allowance.c SEED 3 CAUGHT_BY snapshot|answer|saved
  FIND "return room_beside_cursor(txn, container, units);"
  PUT "return own_room(txn, container, units, (Stack){0});")

planted_bug(renaming_forgotten FILE server/engine/documents/former_items.c
  CAUGHT_BY snapshot|answer|ledger
  FIND "    recall_renamings(world, catalog, faults);"
  PUT "")

planted_bug(restored_part_copies_serial FILE server/features/history/reversal.c SEED 95
  CAUGHT_BY ledger|serials
  FIND "    keep_ended_serials(done, plan);"
  PUT "")

planted_bug(repair_not_recorded FILE server/engine/transaction/lines.c CAUGHT_BY ledger|answer
  FIND "pairing->keeps_wear ||"
  PUT "pairing->keeps_wear &&")

planted_bug(namesake_takes_what_is_bound FILE server/features/erasure/bindings.c SEED 7
  CAUGHT_BY erasure|snapshot|saved
  FIND "if (later->cleaned_at != pending_count_heard(engine) && !chest->staged.is_new) {"
  PUT "if (false) {")

# Kinds, restocking, events of exchanges, loot and letters that expire.

planted_bug(worn_tool_of_a_kind_unseen FILE shared/rules/needs.c SEED 5 CAUGHT_BY answer
  FIND "if (others > 0) {"
  PUT "if (false) {")

planted_bug(second_kind_ignored FILE shared/rules/needs.c CAUGHT_BY answer|snapshot
  FIND "mark_bins(needs, item->slot_tags.at[i], fits);"
  PUT "")

planted_bug(reload_takes_restock_back FILE server/features/shops/stocks.c SEED 7 CAUGHT_BY answer
  FIND "if (was_due_ms >= 0) {"
  PUT "if (false) {")

planted_bug(traded_event_swaps_sides FILE server/features/trades/trade_event.c SEED 3 CAUGHT_BY events
  FIND "pack_side(&goods, own, false);"
  PUT "pack_side(&goods, own, true);")

planted_bug(lost_roll_drawn_anew FILE server/features/loot/loot.c SEED 10 CAUGHT_BY loot
  FIND "(uint64_t)request->sequence"
  PUT "(uint64_t)request->engine->world->counters.transactions")

planted_bug(return_timer_not_set_again FILE server/features/mail/returns.c SEED 5 CAUGHT_BY mail
  FIND "if (due_ms != DUE_NEVER) {"
  PUT "if (false) {")

planted_bug(return_takes_the_games_half FILE server/features/mail/returns.c SEED 6 CAUGHT_BY mail
  FIND "? REASON_OK : REASON_NO_ROOM;"
  PUT "? REASON_OK : REASON_OK;")

planted_bug(dry_run_uses_up_a_roll FILE server/features/loot/loot.c SEED 3 CAUGHT_BY loot
  FIND "if (request->is_dry_run) {"
  PUT "if (request->is_dry_run) {
         if (request->actor->player) {
           counts_take(request, roll->owner, roll->table, 1);
           Effect *raising = &request->effects.at[request->effects.count - 1];
           raising->apply(request, raising);
         }")

# The client's.

planted_bug(unheard_answers_confirmed FILE client/core/pending.c CAUGHT_BY once
  FIND "requests_at(requests, 0)->sequence - 1"
  PUT "pending->sequence - 1")

planted_bug(chests_outlive_the_link FILE client/core/mirror.c CAUGHT_BY mirror
  FIND "while (mirror->reach.chest_count)"
  PUT "while (reason != REASON_CONNECTION_LOST && mirror->reach.chest_count)")

planted_bug(request_predicted_twice FILE client/core/prediction.c SEED 42 CAUGHT_BY prediction
  FIND "pending->sequence <= mirror->last_sequence"
  PUT "false")

planted_bug(cue_on_reconnection FILE client/core/mirror.c CAUGHT_BY cue
  FIND "has_seen_snapshot = false"
  PUT "has_seen_snapshot = true")

planted_bug(replaced_client_comes_back FILE client/core/connecting.c CAUGHT_BY winner
  FIND "reason == REASON_SESSION_EXPIRED"
  PUT "reason == REASON_SESSION_EXPIRED || reason == REASON_REPLACED")

planted_bug(client_never_redials FILE client/core/connecting.c CAUGHT_BY convergence
  FIND "+ backoff_ms(login)"
  PUT "+ INT32_MAX")

planted_bug(following_not_resumed FILE client/core/following.c CAUGHT_BY sync
  FIND "LIST_ADD(*repeats, repeat);"
  PUT "buffer_free(&repeat.body);")

planted_bug(listening_not_resumed FILE client/core/listening.c CAUGHT_BY sync
  FIND "if (agreed->is_on) {"
  PUT "if (false) {")

planted_bug(refused_listen_loses_events FILE client/core/listening.c SEED 25 CAUGHT_BY events
  FIND "    release_held(client);"
  PUT "listening->held.size = 0;")

planted_bug(merged_answers_share_a_reason FILE client/core/client.c CAUGHT_BY once
  FIND "event = requests_answered(client, &update->answers.at[i]);"
  PUT "update->answers.at[i].reason = update->answers.at[update->answers.count - 1].reason;
       event = requests_answered(client, &update->answers.at[i]);")

planted_bug(swap_counts_the_difference FILE shared/rules/judging.c SEED 5 CAUGHT_BY answer|permits
  FIND "traffic->withdrawn = traffic->taken;"
  PUT "traffic->withdrawn = MAX_OF(traffic->taken - traffic->put, 0);")

planted_bug(withdrawals_not_saved FILE server/features/guilds/quota_counts.c SEED 5 CAUGHT_BY quota
  FIND "remember(chest, name, count);
    save_count(engine, chest, name);"
  PUT "remember(chest, name, count);")

planted_bug(hidden_change_told FILE server/engine/replication/narrowing.c CAUGHT_BY snapshot
  FIND "container == NULL || shows(&view->permits, container->key)"
  PUT "true")
