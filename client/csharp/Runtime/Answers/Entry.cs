#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>One of a list's names, or the outcome of one of a batch's steps.</summary>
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
        }

        /// <summary>Empty for a step.</summary>
        public string Name { get; }

        /// <summary>That are left; 0 for no end.</summary>
        public long Seconds { get; }
        public bool IsPublic { get; }
        public bool EndsWithSession { get; }
        public long Value { get; }
        public long Leftover { get; }

        internal static ReadOnlyArray<Entry> CopyAll(CofferEvent* answer) => ReadOnlyArray<Entry>.While(
            i => Native.coffer_entry(answer, i) != null, i => new Entry(Native.coffer_entry(answer, i)));
    }
}
