using System;
using System.Collections.Generic;
using System.Linq;

namespace Coffer.Tests
{
    /// <summary>Stands in for the server: it delivers what was recorded, and describes what the client sends.</summary>
    internal sealed class RecordedServer : Transport
    {
        private const int HeaderBytes = 6;

        private readonly string _ticket;
        private readonly IReadOnlyDictionary<int, string> _sectionNames;
        private readonly Queue<LinkEvent> _due = new();
        private byte[] _challenge = Array.Empty<byte>();
        private Seal? _fromClient;
        private Seal? _toClient;

        public RecordedServer(string ticket, IReadOnlyDictionary<int, string> sectionNames) =>
            (_ticket, _sectionNames) = (ticket, sectionNames);

        public bool IsDialled { get; private set; }

        public List<string> Sent { get; } = new();

        public void Open(byte[] challenge)
        {
            (_challenge, _fromClient, _toClient) = (challenge, null, null);
            _due.Enqueue(LinkEvent.Opened);
            _due.Enqueue(LinkEvent.Message(challenge));
        }

        public void Deliver(byte[] sections, bool isAltered)
        {
            byte[] message = _toClient!.Close(sections);
            message[0] ^= Convert.ToByte(isAltered);
            _due.Enqueue(LinkEvent.Message(message));
        }

        public void Close(Reason reason) => _due.Enqueue(LinkEvent.Closed(reason));

        public override void Dial(string address) => IsDialled = true;

        public override void HangUp() => IsDialled = false;

        public override LinkEvent NextEvent() => _due.TryDequeue(out LinkEvent next) ? next : LinkEvent.Nothing;

        public override void Send(ReadOnlySpan<byte> message)
        {
            if (_fromClient == null)
            {
                byte[] login = message[..^Seal.TagBytes].ToArray();
                _fromClient = new Seal(_ticket, _challenge, login, "client");
                _toClient = new Seal(_ticket, _challenge, login, "server");
            }
            Describe(_fromClient.Open(message.ToArray()));
        }

        private void Describe(byte[] sections)
        {
            string request = "";
            for (int at = 0; at < sections.Length; at += HeaderBytes + BitConverter.ToInt32(sections, at + 2))
            {
                string name = _sectionNames[BitConverter.ToUInt16(sections, at)];
                int fields = at + HeaderBytes;
                if (name == "request")
                {
                    request = $"request {BitConverter.ToInt64(sections, fields)} ";
                    continue;
                }
                Sent.Add(name switch
                {
                    // The session follows a version of 2 bytes and a nonce of 32.
                    "login" =>
                        sections.Skip(fields + 34).Take(16).All(part => part == 0) ? "login new" : "login resume",
                    "fetch" => $"fetch {BitConverter.ToInt32(sections, fields + 8)}",
                    _ => request + name,
                });
            }
        }
    }
}
