#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>One of a list's names, of a batch's outcomes, or of an event's items.</summary>
    public sealed unsafe class Entry
    {
        private Entry(CofferEntry* entry)
        {
            Name = Utf8.Read(entry->name);
            Seconds = entry->seconds;
            IsPublic = entry->is_public != 0;
            EndsWithSession = entry->with_session != 0;
            Value = entry->value;
            Leftover = entry->leftover;
            Serial = entry->serial;
            IsReceived = entry->is_received != 0;
            IsInside = entry->is_inside != 0;
            Verbs = entry->verbs == 0 ? null : (Verbs)entry->verbs;
            Container = Utf8.ReadOrNull(entry->container);
            Quota = entry->quota;
            PeriodSeconds = entry->period;
        }

        /// <summary>Empty for a step.</summary>
        public string Name { get; }

        /// <summary>That are left, or until a stock's next restock; 0 for no end.</summary>
        public long Seconds { get; }
        public bool IsPublic { get; }
        public bool EndsWithSession { get; }
        public long Value { get; }
        public long Leftover { get; }

        /// <summary>Of a trade's offered stack.</summary>
        public long Serial { get; }

        /// <summary>The trade's player received it, and gave the others.</summary>
        public bool IsReceived { get; }

        /// <summary>It is all of that item in the bags of one side of a trade.</summary>
        public bool IsInside { get; }

        /// <summary>A right's; null if it has all.</summary>
        public Verbs? Verbs { get; }

        /// <summary>That a right is for; null for every one.</summary>
        public string? Container { get; }

        /// <summary>The units that a right lets one withdraw in each period; 0 for no limit.</summary>
        public long Quota { get; }
        public long PeriodSeconds { get; }

        internal static ReadOnlyArray<Entry> CopyAll(CofferEvent* answer) => ReadOnlyArray<Entry>.While(
            i => Native.coffer_entry(answer, i) != null, i => new Entry(Native.coffer_entry(answer, i)));
    }
}
