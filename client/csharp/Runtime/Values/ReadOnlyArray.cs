#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Coffer
{
    /// <summary>A list that never changes. Unlike with an interface, <c>foreach</c> over it makes no garbage.</summary>
    public sealed class ReadOnlyArray<T> : IReadOnlyList<T>
    {
        internal static readonly ReadOnlyArray<T> Empty = new(Array.Empty<T>());

        private readonly T[] _elements;

        private ReadOnlyArray(T[] elements) => _elements = elements;

        public int Count => _elements.Length;

        public T this[int index] => _elements[index];

        public ArraySegment<T>.Enumerator GetEnumerator() => new ArraySegment<T>(_elements).GetEnumerator();

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal static ReadOnlyArray<T> Of(long count, Func<int, T> at)
        {
            var elements = new T[count];
            for (int i = 0; i < count; i++)
            {
                elements[i] = at(i);
            }
            return new ReadOnlyArray<T>(elements);
        }

        internal ReadOnlyArray<T> Where(Predicate<T> isWanted) => new(Array.FindAll(_elements, isWanted));

        /// <summary>Copies a list of C's, which has no length but an end.</summary>
        internal static ReadOnlyArray<T> While(Func<nuint, bool> exists, Func<nuint, T> at)
        {
            nuint count = 0;
            while (exists(count))
            {
                count++;
            }
            return count == 0 ? Empty : Of((long)count, i => at((nuint)i));
        }
    }
}
