#nullable enable
using System;

namespace Coffer
{
    /// <summary>A player or a chest, as the game's requests name them.</summary>
    public readonly struct Owner : IEquatable<Owner>
    {
        public Owner(OwnerKind kind, string name)
        {
            Kind = kind;
            Name = name;
        }

        public OwnerKind Kind { get; }
        public string Name { get; }

        public static bool operator ==(Owner left, Owner right) => left.Equals(right);

        public static bool operator !=(Owner left, Owner right) => !left.Equals(right);

        public static Owner Player(string name) => new(OwnerKind.Player, name);

        public static Owner Chest(string name) => new(OwnerKind.Chest, name);

        public bool Equals(Owner other) => Kind == other.Kind && Name == other.Name;

        public override bool Equals(object? obj) => obj is Owner other && Equals(other);

        public override int GetHashCode() => ((int)Kind, Name).GetHashCode();

        public override string ToString() => $"{Kind} {Name}";
    }
}
