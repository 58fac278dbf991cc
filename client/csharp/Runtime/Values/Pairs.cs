#nullable enable
namespace Coffer
{
    /// <summary>A named number on a stack, such as its wear.</summary>
    public readonly struct Tag
    {
        public Tag(string name, long value) => (Name, Value) = (name, value);

        public string Name { get; }
        public long Value { get; }
    }

    /// <summary>A part of a price, or of what was rolled.</summary>
    public readonly struct Amount
    {
        public Amount(string item, long count) => (Item, Count) = (item, count);

        /// <summary>Its key.</summary>
        public string Item { get; }
        public long Count { get; }
    }

    /// <summary>So many units of any items of one kind.</summary>
    public readonly struct KindAmount
    {
        public KindAmount(string kind, long count) => (Kind, Count) = (kind, count);

        /// <summary>A type or a slot tag.</summary>
        public string Kind { get; }
        public long Count { get; }
    }

    /// <summary>Has a request refused unless an inventory is still at a revision.</summary>
    public readonly struct Guard
    {
        public Guard(long inventory, long revision) => (Inventory, Revision) = (inventory, revision);

        /// <summary>A handle. For the game, <see cref="Slot.Own"/> is the owner that the request names first.</summary>
        public long Inventory { get; }
        public long Revision { get; }
    }

    /// <summary>Names a record of the ledger.</summary>
    public readonly struct RecordId
    {
        public RecordId(long number, long unixMilliseconds) => (Number, UnixMilliseconds) = (number, unixMilliseconds);

        public long Number { get; }
        public long UnixMilliseconds { get; }
    }
}
