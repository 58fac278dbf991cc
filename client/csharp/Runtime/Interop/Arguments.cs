#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Coffer.Interop
{
    /// <summary>
    /// Copies arguments into native memory, which lasts until <see cref="Dispose"/>. It can then be
    /// used again, and makes no garbage.
    /// </summary>
    internal unsafe class Arguments : IDisposable
    {
        // The usual one would turn a lone surrogate into U+FFFD, and so two names into one.
        private static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);

        private readonly List<IntPtr> _blocks = new();

        public static nuint SizeOf(string? text) => (nuint)Strict.GetByteCount(text ?? "");

        public static nuint SizeOf(ReadOnlyMemory<byte> bytes) => (nuint)bytes.Length;

        public static nuint SizeOf<T>(IReadOnlyList<T> list) => (nuint)list.Count;

        public virtual void Dispose()
        {
            foreach (IntPtr block in _blocks)
            {
                Marshal.FreeHGlobal(block);
            }
            _blocks.Clear();
        }

        /// <summary>The memory is not zeroed.</summary>
        public T* Allocate<T>(int count) where T : unmanaged
        {
            _blocks.Add(Marshal.AllocHGlobal(checked(sizeof(T) * count)));
            return (T*)_blocks[^1];
        }

        public byte* Pass(string? text)
        {
            if (text == null)
            {
                return null;
            }
            if (text.AsSpan().IndexOf('\0') >= 0)
            {
                throw new ArgumentException("Text for Coffer cannot hold a NUL character.");
            }
            int size = (int)SizeOf(text);
            byte* bytes = Allocate<byte>(size + 1);
            fixed (char* characters = text)
            {
                bytes[Strict.GetBytes(characters, text.Length, bytes, size)] = 0;
            }
            return bytes;
        }

        public byte* Pass(ReadOnlyMemory<byte> bytes)
        {
            byte* copy = Allocate<byte>(bytes.Length);
            bytes.Span.CopyTo(new Span<byte>(copy, bytes.Length));
            return copy;
        }

        public CofferSlot Pass(Slot slot) =>
            new() { inventory = slot.Inventory, container = Pass(slot.Container), index = slot.Index };

        public CofferOwner Pass(Owner owner) => new() { kind = owner.Kind, name = Pass(owner.Name) };

        public CofferTarget Pass(Target target) => new()
        {
            owner = Pass(target.Owner),
            serial = target.Serial,
            container = Pass(target.Container),
            index = target.Index,
            extent = target.Extent,
        };

        public CofferSearch* Pass(Search search)
        {
            CofferSearch* copy = Allocate<CofferSearch>(1);
            *copy = new CofferSearch
            {
                since_ms = search.Since?.ToUnixTimeMilliseconds() ?? 0,
                until_ms = search.Until?.ToUnixTimeMilliseconds() ?? 0,
                by = Pass(search.By),
                owner = Pass(search.Owner ?? default),
                item = Pass(search.Item),
                after = search.After,
            };
            return copy;
        }

        public CofferSlot* Pass(IReadOnlyList<Slot> slots) => PassEach(slots, Pass);

        public CofferTag* Pass(IReadOnlyList<Tag> tags) =>
            PassEach(tags, tag => new CofferTag { name = Pass(tag.Name), value = tag.Value });

        public CofferAmount* Pass(IReadOnlyList<Amount> price) =>
            PassEach(price, amount => new CofferAmount { item = Pass(amount.Item), count = amount.Count });

        public CofferRecordId* Pass(IReadOnlyList<RecordId> records) =>
            PassEach(records, id => new CofferRecordId { number = id.Number, unix_ms = id.UnixMilliseconds });

        private TNative* PassEach<T, TNative>(IReadOnlyList<T> list, Func<T, TNative> pass)
            where TNative : unmanaged
        {
            int count = list?.Count ?? throw new ArgumentNullException(nameof(list));
            TNative* copies = Allocate<TNative>(count);
            for (int i = 0; i < count; i++)
            {
                copies[i] = pass(list[i]);
            }
            return copies;
        }
    }
}
