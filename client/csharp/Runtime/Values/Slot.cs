#nullable enable
using System;
using Coffer.Interop;

namespace Coffer
{
    /// <summary>A place for one stack, in an inventory that this client sees.</summary>
    public readonly struct Slot : IEquatable<Slot>
    {
        /// <summary>The handle of the player's own inventory.</summary>
        public const long Own = Native.COFFER_OWN;

        public Slot(long inventory, string? container, int index)
        {
            Inventory = inventory;
            Container = container;
            Index = index;
        }

        /// <summary>What the player holds with the pointer.</summary>
        public static Slot Cursor => new(Own, "cursor", 0);

        /// <summary><see cref="Own"/>, or the handle of what is open, shown or followed.</summary>
        public long Inventory { get; }

        /// <summary>Such as "equipment" or "bags/back". Null means "main", or the first container if none is.</summary>
        public string? Container { get; }

        /// <summary>From 0. Where the client names no slot, it is -1.</summary>
        public int Index { get; }

        public static bool operator ==(Slot left, Slot right) => left.Equals(right);

        public static bool operator !=(Slot left, Slot right) => !left.Equals(right);

        /// <summary>A slot of the player's main container.</summary>
        public static Slot Main(int index) => new(Own, null, index);

        /// <summary>Null and "main" count as the same container.</summary>
        public bool Equals(Slot other) => Inventory == other.Inventory && Index == other.Index &&
            (Container ?? "main") == (other.Container ?? "main");

        public override bool Equals(object? obj) => obj is Slot other && Equals(other);

        public override int GetHashCode() => (Inventory, Container ?? "main", Index).GetHashCode();

        public override string ToString() => $"{Container ?? "main"}:{Index} of inventory {Inventory}";
    }
}
