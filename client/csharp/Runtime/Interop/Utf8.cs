#nullable enable
using System;
using System.Text;

namespace Coffer.Interop
{
    /// <summary>Reads the libraries' text.</summary>
    internal static unsafe class Utf8
    {
        /// <summary>Up to the NUL.</summary>
        public static ReadOnlySpan<byte> BytesOf(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return new ReadOnlySpan<byte>(text, length);
        }

        public static string? ReadOrNull(byte* text) => text == null ? null : Read(text);

        /// <summary>NULL becomes the empty string.</summary>
        public static string Read(byte* text) =>
            text == null || *text == 0 ? "" : Encoding.UTF8.GetString(BytesOf(text));
    }
}
