# The bugs that the simulator must catch. FIND occurs once in FILE, and PUT takes its place in a
# copy. CAUGHT_BY names the promises that may be the first to break.

# The server's.

planted_bug(answer_before_sync FILE server/core/documents/group_commit.c CAUGHT_BY durability
  FIND "groups->is_saving = true;"
  PUT "groups->is_saving = true; release(core, &groups->saving);")

planted_bug(failed_commit_ignored FILE server/core/core.c CAUGHT_BY durability
  FIND "committed(core, job);"
  PUT "job->failed = false; committed(core, job);")

planted_bug(request_id_lost FILE server/core/connections/session.c CAUGHT_BY once|snapshot
  FIND "session_find_answer(const Session *session, int64_t sequence) {"
  PUT "session_find_answer(const Session *session, int64_t sequence) { return NULL;")

planted_bug(request_runs_again_after_restart FILE server/core/connections/session.c CAUGHT_BY once|snapshot
  FIND "slice_strip(&cell.name, \"a\")"
  PUT "false")

planted_bug(chest_saved_without_player FILE server/core/documents/change.c CAUGHT_BY saved
  FIND "owner_save_slot(core, owner, spot, after"
  PUT "if (!owner->connection || core->changed.count == 1) owner_save_slot(core, owner, spot, after")

planted_bug(refusal_keeps_changes FILE server/core/documents/change.c CAUGHT_BY snapshot|saved|answer
  FIND "txn_rewind(&core->txn, 0);"
  PUT "change_commit(core, (Deed){\"batch\"});")

planted_bug(rights_not_rechecked FILE server/core/requests/request.c CAUGHT_BY answer
  FIND "rights_recheck_own(connection);"
  PUT "")

planted_bug(revocation_not_saved FILE server/core/documents/rights.c CAUGHT_BY answer|rights|snapshot
  FIND "free(map_remove(&owner->rights, name));"
  PUT "free(map_remove(&owner->rights, name)); return;")

planted_bug(handles_repeat FILE server/core/replication/views.c CAUGHT_BY handles|rights
  FIND "connection->core->world.counters.transactions"
  PUT "connection->core->world.counters.transactions % 1000 + 1")

planted_bug(second_viewer_not_told FILE server/core/replication/publish.c CAUGHT_BY told
  FIND "view_of(owner->viewers.at[i]"
  PUT "if (i > 0) break; view_of(owner->viewers.at[i]")

planted_bug(failed_load_taken_for_empty FILE server/core/documents/cache.c
  CAUGHT_BY answer|login|saved|snapshot
  FIND "is_read = !job->failed &&"
  PUT "is_read =")

planted_bug(loser_told_to_log_in_again FILE server/core/connections/login.c CAUGHT_BY login
  FIND ": REASON_REPLACED;"
  PUT ": REASON_SESSION_EXPIRED;")

planted_bug(old_item_ids_accepted FILE server/core/requests/request.c CAUGHT_BY answer
  FIND "header->catalog == request->core->catalog->hash"
  PUT "true")

planted_bug(event_passed_over FILE server/core/replication/events.c CAUGHT_BY events
  FIND "MAX_OF(confirmed, after) + 1"
  PUT "MAX_OF(confirmed, after) + 2")

planted_bug(pile_expires_early FILE server/core/documents/piles.c CAUGHT_BY ground
  FIND "expires_at_ms <= now_ms"
  PUT "expires_at_ms <= now_ms + 1000")

planted_bug(watcher_not_told FILE server/core/replication/publish.c CAUGHT_BY told
  FIND "is_stale = true"
  PUT "is_stale = false")

planted_bug(key_not_saved FILE server/core/requests/keys.c CAUGHT_BY once|answer|snapshot
  FIND "group_save_cell(core, cached_key(&key->cached), slice_of(EXPIRY_CELL));"
  PUT "core->cell.size = 0; return;")

planted_bug(dry_run_changes_rights FILE server/core/requests/request.c
  CAUGHT_BY answer|rights|snapshot|told
  FIND "inventory_destroy(request->effects.at[i].next);"
  PUT "Effect *effect = &request->effects.at[i]; inventory_destroy(effect->next);
       if (request->is_dry_run && effect->changes_rights) effect->apply(request, effect);")

planted_bug(step_guard_sees_the_batch FILE server/core/requests/handling.c CAUGHT_BY answer
  FIND "(*owner)->is_new ? NULL :"
  PUT "")

planted_bug(tied_right_outlives_session FILE server/core/documents/rights.c
  CAUGHT_BY answer|rights|snapshot|told
  FIND "MIN_OF(right->ends_at_ms, with_session)"
  PUT "right->ends_at_ms")

planted_bug(follower_not_told FILE server/core/replication/publish.c CAUGHT_BY told
  FIND "followers_mark(owner);"
  PUT "if (owner->connection) followers_mark(owner);")

planted_bug(leaving_is_no_news FILE server/core/connections/connection.c CAUGHT_BY news
  FIND "news_tell(connection, NEWS_LEFT"
  PUT "if (reason != REASON_CONNECTION_LOST) news_tell(connection, NEWS_LEFT")

planted_bug(acceptance_outlives_a_change FILE server/core/economy/trade.c CAUGHT_BY trade|answer
  FIND "own->has_accepted = other->has_accepted = false;"
  PUT "own->has_accepted = false;")

planted_bug(letter_not_saved FILE server/core/economy/mail.c CAUGHT_BY mail|answer
  FIND "owner_save_letter(request->core, mailbox, letter);"
  PUT "if (letter.number != 2) owner_save_letter(request->core, mailbox, letter);")

planted_bug(undo_applies_twice FILE server/core/ledger/handle_undo.c CAUGHT_BY answer
  FIND "reason || record.head.undone_by"
  PUT "reason")

planted_bug(history_forgets_mailboxes FILE server/core/ledger/handle_history.c CAUGHT_BY ledger
  FIND "party.kind == OWNER_MAILBOX"
  PUT "false")

planted_bug(folding_loses_balances FILE server/core/ledger/retention.c CAUGHT_BY audit
  FIND "balance_add_saved("
  PUT "if (false) balance_add_saved(")

planted_bug(changes_hide_a_lock FILE server/core/documents/rights.c CAUGHT_BY snapshot
  FIND "recent_forget(player);"
  PUT "")

planted_bug(patch_after_a_refusal FILE server/core/replication/publish.c CAUGHT_BY changes
  FIND "connection->own_known = 0;"
  PUT "")

# Time.

planted_bug(ageing_by_the_wall_clock FILE server/core/documents/world_clock.c CAUGHT_BY clock
  FIND "core->now = now;"
  PUT "core->clock.ahead_of_steady_ms +=
           now.unix_ms - core->now.unix_ms - (now.steady_us - core->now.steady_us) / 1000;
       core->now = now;")

planted_bug(idle_clock_not_saved FILE server/core/core.c CAUGHT_BY clock
  FIND "world_clock_tick(core);"
  PUT "")

planted_bug(folding_by_the_date FILE server/core/ledger/retention.c CAUGHT_BY ledger|answer
  FIND "span->clock_ms + ledger_ms <= core->clock.now_ms"
  PUT "(span->clock_ms + ledger_ms <= core->clock.now_ms ||
        span->unix_ms + PAGE_MS + ledger_ms <= core->now.unix_ms)")

planted_bug(pile_goes_by_its_first_stack FILE server/core/documents/piles.c
  CAUGHT_BY ground|answer|rights
  FIND "seconds = MAX_OF(seconds, own);"
  PUT "seconds = seconds ? seconds : own;")

planted_bug(pile_not_prolonged FILE server/core/documents/piles.c CAUGHT_BY ground|answer|rights
  FIND "due_ms > expires_at_ms"
  PUT "false")

# Keys, names and old catalogs.

planted_bug(key_spent_on_a_leftover FILE server/core/requests/handle_items.c CAUGHT_BY answer
  FIND "request->key.size == 0"
  PUT "true")

planted_bug(right_outlives_erasure FILE server/core/documents/rights.c CAUGHT_BY answer
  FIND "right->generation == player->generation"
  PUT "true")

planted_bug(showing_outlives_erasure FILE server/core/replication/watching.c CAUGHT_BY rights
  FIND "owner->generation != *(const int64_t *)map_value(entry)"
  PUT "false")

planted_bug(letter_returns_to_a_successor FILE server/core/economy/mail.c
  CAUGHT_BY told|saved|mail|ledger
  FIND "names_generation(record, sender) == letter->sender_generation"
  PUT "true")

planted_bug(batch_makes_namesakes FILE server/core/requests/handling.c CAUGHT_BY answer
  FIND "similar = newborn_of("
  PUT "newborn_of(")

planted_bug(limit_without_detail FILE server/core/requests/request.c CAUGHT_BY detail
  FIND "request->detail.size && reason &&"
  PUT "request->detail.size && reason && reason != REASON_LIMIT_REACHED &&")

planted_bug(old_slots_accepted FILE server/core/requests/translation.c CAUGHT_BY answer
  FIND "return check_slots(request);"
  PUT "return REASON_OK;")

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

planted_bug(bound_items_enter_chests FILE shared/rules/fitting.c CAUGHT_BY snapshot|answer
  FIND "stack_is_bound(units)"
  PUT "false")

planted_bug(belt_never_refills FILE shared/rules/belt.c CAUGHT_BY snapshot
  FIND "before[slot] && !now[slot]"
  PUT "false")

planted_bug(kept_items_leave_in_bags FILE shared/rules/haul.c CAUGHT_BY snapshot|answer|saved
  FIND "inside.count && stays(haul->keep, inside.item)"
  PUT "false")

planted_bug(any_price_will_do FILE shared/rules/shopping.c CAUGHT_BY answer
  FIND "REASON_PRICE_CHANGED"
  PUT "REASON_OK")

# The client's.

planted_bug(unheard_answers_confirmed FILE client/core/pending.c CAUGHT_BY once
  FIND "requests_at(requests, 0)->sequence - 1"
  PUT "pending->sequence - 1")

planted_bug(chests_outlive_the_link FILE client/core/mirror.c CAUGHT_BY mirror
  FIND "while (mirror->reach.chest_count)"
  PUT "while (reason != REASON_CONNECTION_LOST && mirror->reach.chest_count)")

planted_bug(request_predicted_twice FILE client/core/prediction.c CAUGHT_BY prediction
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

planted_bug(refused_listen_loses_events FILE client/core/listening.c CAUGHT_BY events
  FIND "    release_held(client);"
  PUT "listening->held.size = 0;")

planted_bug(merged_answers_share_a_reason FILE client/core/client.c CAUGHT_BY once
  FIND "event = requests_answered(client, &update->answers.at[i]);"
  PUT "update->answers.at[i].reason = update->answers.at[update->answers.count - 1].reason;
       event = requests_answered(client, &update->answers.at[i]);")
