#nullable enable
namespace Coffer
{
    /// <summary>A part of an owner's inventory, as the game's requests name it.</summary>
    public readonly struct Target
    {
        private Target(Owner owner, Extent extent, long serial = 0, string? container = null, int index = 0)
        {
            Owner = owner;
            Extent = extent;
            Serial = serial;
            Container = container;
            Index = index;
        }

        public Owner Owner { get; }
        public Extent Extent { get; }
        public long Serial { get; }
        public string? Container { get; }
        public int Index { get; }

        /// <summary>One stack, wherever it lies. A serial of 0 names none, and is refused.</summary>
        public static Target BySerial(Owner owner, long serial) =>
            new(owner, Extent.OneStack, serial, index: serial == 0 ? -1 : 0);

        public static Target BySlot(Owner owner, string? container, int index) =>
            new(owner, Extent.OneStack, container: container, index: index);

        public static Target ByContainer(Owner owner, string? container) =>
            new(owner, Extent.OneContainer, container: container);

        /// <summary>All that a player carries, or all of a chest.</summary>
        public static Target AllOf(Owner owner) => new(owner, Extent.Everything);
    }
}
