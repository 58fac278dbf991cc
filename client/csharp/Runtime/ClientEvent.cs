#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>
    /// Something that happened. Each of the client's events names the properties that it fills in.
    /// It is a copy, and can be kept.
    /// </summary>
    public readonly unsafe struct ClientEvent
    {
        internal ClientEvent(CofferEvent* native, ClientHandle client, Copier copier)
        {
            Type = native->type;
            Reason = native->reason;
            Cue = native->cue;
            Cause = native->cause;
            Slot = copier.Copy(native->slot);
            Item = copier.CopyItem(native->item);
            Count = native->count;
            Value = native->value;
            Serial = native->serial;
            Text = Utf8.Read(native->text);
            Stack = copier.Copy(native->stack);
            Player = Utf8.ReadOrNull(native->player);
            Chest = Utf8.ReadOrNull(native->chest);
            Bytes = new ReadOnlySpan<byte>(native->bytes, (int)native->size).ToArray();
            IsSaved = Native.coffer_event_is_saved(native);
            Answer = Type == ClientEventType.Answer ? new Answer(native, client, copier) : null;
            Entries = Answer?.Entries ?? (IsSaved ? Entry.CopyAll(native) : ReadOnlyArray<Entry>.Empty);
            Rolled = Answer?.Rolled ?? (IsSaved ? Copier.CopyRolled(native) : ReadOnlyArray<Amount>.Empty);
        }

        public ClientEventType Type { get; }
        public Reason Reason { get; }
        public Cue Cue { get; }
        public Cause Cause { get; }

        /// <summary>If it is about a whole inventory or container, the index is -1.</summary>
        public Slot Slot { get; }
        public Item? Item { get; }
        public long Count { get; }
        public long Value { get; }
        public long Serial { get; }
        public string Text { get; }
        public ItemStack Stack { get; }
        public string? Player { get; }
        public string? Chest { get; }
        public ReadOnlyMemory<byte> Bytes { get; }

        /// <summary>Whether it is one of the game's events, whose <see cref="Value"/> is its number.</summary>
        public bool IsSaved { get; }

        /// <summary>For <see cref="CofferClient.Answered"/>: what the request's task has got.</summary>
        public Answer? Answer { get; }

        /// <summary>
        /// For <see cref="CofferClient.Crafted"/>: each new stack's item as its name, and serial as its value.
        /// For a purchase or a sale they are one unit's price, and for a trade its goods, with counts as values.
        /// </summary>
        public ReadOnlyArray<Entry> Entries { get; }

        /// <summary>For <see cref="CofferClient.Rolled"/>: each item that dropped, with its total.</summary>
        public ReadOnlyArray<Amount> Rolled { get; }
    }
}
