#nullable enable
using Coffer.Interop;

namespace Coffer
{
    /// <summary>One change, as the ledger keeps it.</summary>
    public sealed unsafe class LedgerRecord
    {
        private LedgerRecord(CofferEvent* answer, nuint index, Copier copier)
        {
            CofferRecord* native = Native.coffer_record(answer, index);
            Id = new RecordId(native->id.number, native->id.unix_ms);
            By = Utf8.ReadOrNull(native->by);
            IsByGame = native->by_game != 0;
            IsBySupport = native->by_support != 0;
            Cause = Utf8.Read(native->cause);
            Key = Utf8.ReadOrNull(native->key);
            Why = Utf8.ReadOrNull(native->why);
            World = Utf8.ReadOrNull(native->world);
            UndoneBy = native->undone_by;
            About = Copier.Copy(native->about);
            Moves = ReadOnlyArray<LedgerMove>.While(
                i => Native.coffer_record_move(answer, index, i) != null,
                i => new LedgerMove(Native.coffer_record_move(answer, index, i), copier));
        }

        public RecordId Id { get; }

        /// <summary>Null for the server itself.</summary>
        public string? By { get; }

        /// <summary>Also for support.</summary>
        public bool IsByGame { get; }
        public bool IsBySupport { get; }
        public string Cause { get; }
        public string? Key { get; }
        public string? Why { get; }

        /// <summary>Null unless there can be several.</summary>
        public string? World { get; }

        /// <summary>A record's number, or 0.</summary>
        public long UndoneBy { get; }

        /// <summary>Whom it named, if it moved nothing.</summary>
        public Owner? About { get; }
        public ReadOnlyArray<LedgerMove> Moves { get; }

        internal static ReadOnlyArray<LedgerRecord> CopyAll(CofferEvent* answer, Copier copier) =>
            ReadOnlyArray<LedgerRecord>.While(
                i => Native.coffer_record(answer, i) != null, i => new LedgerRecord(answer, i, copier));
    }

    /// <summary>Units that moved. A change of tags, data or binding goes from an owner to the same.</summary>
    public sealed unsafe class LedgerMove
    {
        internal LedgerMove(CofferMove* move, Copier copier)
        {
            From = Copier.Copy(move->from);
            To = Copier.Copy(move->to);
            Item = Utf8.Read(move->item);
            Serial = move->serial;
            Count = move->count;
            Units = copier.Copy(move->units);
            Was = copier.Copy(move->was);
        }

        /// <summary>Null if they were made.</summary>
        public Owner? From { get; }

        /// <summary>Null if they were destroyed.</summary>
        public Owner? To { get; }

        /// <summary>Its key.</summary>
        public string Item { get; }
        public long Serial { get; }
        public long Count { get; }

        /// <summary>As they arrived, or were destroyed.</summary>
        public ItemStack Units { get; }

        /// <summary>As they left: the same, unless they changed, split off or merged.</summary>
        public ItemStack Was { get; }
    }

    /// <summary>How many of an item one cause has made and destroyed.</summary>
    public sealed unsafe class Flow
    {
        private Flow(CofferFlow* flow)
        {
            Item = Utf8.Read(flow->item);
            Cause = Utf8.Read(flow->cause);
            Made = flow->made;
            Destroyed = flow->destroyed;
        }

        /// <summary>Its key.</summary>
        public string Item { get; }
        public string Cause { get; }
        public long Made { get; }
        public long Destroyed { get; }

        internal static ReadOnlyArray<Flow> CopyAll(CofferEvent* answer) => ReadOnlyArray<Flow>.While(
            i => Native.coffer_flow(answer, i) != null, i => new Flow(Native.coffer_flow(answer, i)));
    }
}
