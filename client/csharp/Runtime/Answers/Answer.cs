#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>How a request or a login ended. A refusal is no exception, and changes nothing.</summary>
    public sealed unsafe class Answer
    {
        private readonly bool _hasMore;
        private readonly long _nextSinceMilliseconds;
        private readonly long _nextAfter;

        internal Answer(Reason reason, string text) => (Reason, Text) = (reason, text);

        internal Answer(CofferEvent* answer, ClientHandle client, Copier copier)
            : this(answer->reason, Utf8.Read(answer->text))
        {
            Value = answer->value;
            Leftover = answer->leftover;
            Slot = copier.CopyOrNull(answer->slot);
            Player = Utf8.ReadOrNull(answer->player);
            IsRepeated = answer->is_repeated != 0;
            Entries = Entry.CopyAll(answer);
            Rolled = Copier.CopyRolled(answer);
            Letters = Letter.CopyAll(answer, copier);
            Records = LedgerRecord.CopyAll(answer, copier);
            Flows = Flow.CopyAll(answer);
            // Letters come in an inventory too, which is no one's to import.
            if (answer->inspected != IntPtr.Zero && Letters.Count == 0)
            {
                Inspected = new Inventory(answer->inspected, copier);
                InspectedJson = Utf8.Read(Native.coffer_export(client, answer->inspected));
            }
            CofferSearch next = default;
            _hasMore = Native.coffer_search_on(answer, &next);
            (_nextSinceMilliseconds, _nextAfter) = (next.since_ms, next.after);
        }

        public bool IsOk => Reason == Reason.Ok;

        /// <summary>Only after <see cref="Reason.OutcomeUnknown"/> may a request have run or not.</summary>
        public Reason Reason { get; }

        /// <summary>More about a refusal, such as the field that is out of range. It may be empty.</summary>
        public string Text { get; }

        /// <summary>What the request's own comment says, such as a handle or a count.</summary>
        public long Value { get; }

        /// <summary>The units that an add had no room for.</summary>
        public long Leftover { get; }

        /// <summary>The last slot that an add filled.</summary>
        public Slot? Slot { get; }

        /// <summary>The name of the player that the request has made, if it has made one.</summary>
        public string? Player { get; }

        /// <summary>It is the answer to an earlier request with the same <see cref="RequestOptions.Key"/>.</summary>
        public bool IsRepeated { get; }

        /// <summary>A list's names, or the outcome of each step of a batch.</summary>
        public ReadOnlyArray<Entry> Entries { get; } = ReadOnlyArray<Entry>.Empty;

        /// <summary>What a request of the game's has rolled: each item with its total.</summary>
        public ReadOnlyArray<Amount> Rolled { get; } = ReadOnlyArray<Amount>.Empty;
        public ReadOnlyArray<Letter> Letters { get; } = ReadOnlyArray<Letter>.Empty;
        public ReadOnlyArray<LedgerRecord> Records { get; } = ReadOnlyArray<LedgerRecord>.Empty;
        public ReadOnlyArray<Flow> Flows { get; } = ReadOnlyArray<Flow>.Empty;

        /// <summary>The slots that <see cref="CofferClient.InspectAsync"/> asked for.</summary>
        public Inventory? Inspected { get; }

        /// <summary>The same as JSON, for <see cref="CofferClient.ImportAsync"/>.</summary>
        public string? InspectedJson { get; }

        /// <summary>Moves a search of the ledger on to its next page; false if it is at its end.</summary>
        public bool MoveOn(ref Search search)
        {
            if (_hasMore)
            {
                search.Since = DateTimeOffset.FromUnixTimeMilliseconds(_nextSinceMilliseconds);
                search.After = _nextAfter;
            }
            return _hasMore;
        }

        /// <summary>Such as "no_room", and then the text if there is one.</summary>
        public override string ToString() => Text.Length == 0 ? Reason.GetName() : $"{Reason.GetName()}: {Text}";
    }
}
