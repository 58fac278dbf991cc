using System;
using System.Buffers.Binary;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Coffer.Tests
{
    /// <summary>
    /// One direction of a link's encryption, as proto/README.md has it, for standing in for the server.
    /// </summary>
    internal sealed class Seal
    {
        public const int TagBytes = 16;

        private readonly byte[] _cipherKey;
        private readonly byte[] _tagKey;
        private long _counter;

        /// <summary>The sender is "client" or "server".</summary>
        public Seal(string ticket, byte[] challenge, byte[] login, string sender)
        {
            string signature = ticket.Split('.')[2].Replace('-', '+').Replace('_', '/') + "=";
            byte[] key = Hmac(Convert.FromBase64String(signature), Ascii("coffer connection key"), challenge, login);
            _cipherKey = Hmac(key, Ascii($"{sender} cipher")).Take(16).ToArray();
            _tagKey = Hmac(key, Ascii($"{sender} tag"));
        }

        public byte[] Close(byte[] sections)
        {
            byte[] body = Crypt(sections);
            byte[] message = body.Concat(TagOf(body)).ToArray();
            _counter++;
            return message;
        }

        public byte[] Open(byte[] message)
        {
            byte[] body = message.SkipLast(TagBytes).ToArray();
            Check.That(TagOf(body).SequenceEqual(message.TakeLast(TagBytes)), "the client's tag is right");
            byte[] sections = _counter == 0 ? body : Crypt(body); // the login is not encrypted
            _counter++;
            return sections;
        }

        private static byte[] Ascii(string text) => Encoding.ASCII.GetBytes(text);

        private static byte[] Hmac(byte[] key, params byte[][] parts)
        {
            using var hmac = new HMACSHA256(key);
            return hmac.ComputeHash(parts.SelectMany(part => part).ToArray());
        }

        private byte[] TagOf(byte[] body) =>
            Hmac(_tagKey, BitConverter.GetBytes(_counter), body).Take(TagBytes).ToArray();

        // .NET has no counter mode, so this encrypts the counter blocks.
        private byte[] Crypt(byte[] bytes)
        {
            byte[] blocks = new byte[(bytes.Length / 16 + 1) * 16];
            for (int at = 0; at < blocks.Length; at += 16)
            {
                BinaryPrimitives.WriteInt64LittleEndian(blocks.AsSpan(at), _counter);
                BinaryPrimitives.WriteInt64BigEndian(blocks.AsSpan(at + 8), at / 16);
            }
            using var aes = Aes.Create();
            (aes.Key, aes.Mode, aes.Padding) = (_cipherKey, CipherMode.ECB, PaddingMode.None);
            using ICryptoTransform encryptor = aes.CreateEncryptor();
            byte[] stream = encryptor.TransformFinalBlock(blocks, 0, blocks.Length);
            return bytes.Select((value, i) => (byte)(value ^ stream[i])).ToArray();
        }
    }
}
