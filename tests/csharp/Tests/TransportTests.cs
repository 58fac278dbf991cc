using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>A transport that misbehaves. The recordings play on one that does not.</summary>
    internal static class TransportTests
    {
        private static string Ticket => Tickets.Make("secret", "ann", Role.Player, DateTimeOffset.UtcNow.AddHours(1));

        public static void WhatATransportThrowsComesOutOfPoll()
        {
            foreach (string method in new[] { "Dial", "Read", "NextEvent", "Flush" })
            {
                var transport = new SilentTransport();
                using var client = new CofferClient(transport);
                transport.OnCall = called => Check.That(called != method, $"{method} is not called");
                client.ConnectAsync("relay", Ticket);
                Check.Contains(method, Check.Throws<InvalidOperationException>(client.Poll).Message);
                transport.OnCall = null;
                Check.PollUntil(() => transport.Dials == 2, client);
                Check.Equal(1, transport.HangUps);
            }
        }

        public static void ATransportCannotCallItsClient()
        {
            var transport = new SilentTransport();
            using var client = new CofferClient(transport);
            Task<Answer> login = client.ConnectAsync("relay", Ticket);
            transport.OnCall = _ => client.Dispose();
            Check.Contains("its own transport", Check.Throws<InvalidOperationException>(client.Poll).Message);
            Check.Equal((ClientState.Connecting, false), (client.State, login.IsCompleted));
        }

        public static void ASecondThreadIsTurnedAway()
        {
            var transport = new SilentTransport();
            using var client = new CofferClient(transport);
            client.ConnectAsync("relay", Ticket);
            string? complaint = null;
            transport.OnCall = _ => complaint ??=
                Task.Run(() => Check.Throws<InvalidOperationException>(() => client.SyncAsync()).Message).Result;
            client.Poll();
            Check.Contains("one thread at a time", complaint);
        }

        public static void ATransportJudgesAddressesAndNamesItsSocket()
        {
            using var client = new CofferClient(new SilentTransport());
            Check.Equal(Reason.BadAddress, client.ConnectAsync("elsewhere", Ticket).Result.Reason);
            client.SetTimeout(TimeSpan.FromMilliseconds(1));
            Task<Answer> login = client.ConnectAsync("relay", Ticket);
            client.Poll();
            Check.Equal(42, client.Socket);
            Check.PollUntil(() => login.IsCompleted, client);
            Check.Equal(Reason.Unreachable, login.Result.Reason);
        }

        // A game's transport may not be fit for the finalizer's thread.
        public static void AForgottenClientIsFreedWithoutCallingItsTransport()
        {
            var transport = new SilentTransport();
            Check.IsCollected(Check.Abandon(() =>
            {
                var client = new CofferClient(transport);
                client.ConnectAsync("relay", Ticket);
                client.Poll();
                return client;
            }));
            Check.Equal((1, 0), (transport.Dials, transport.HangUps));
        }

        /// <summary>Its links never open.</summary>
        private sealed class SilentTransport : Transport
        {
            public Action<string>? OnCall { get; set; }
            public int Dials { get; private set; }
            public int HangUps { get; private set; }

            public override long Socket => 42;

            public override Reason CheckAddress(string address) => address == "relay" ? Reason.Ok : Reason.BadAddress;

            public override void Dial(string address)
            {
                Dials++;
                Note();
            }

            public override void HangUp() => HangUps++;

            public override void Send(ReadOnlySpan<byte> message) => throw new IOException("the link is not open");

            public override void Flush() => Note();

            public override bool? Read(TimeSpan pingInterval)
            {
                Note();
                return null;
            }

            public override LinkEvent NextEvent()
            {
                Note();
                return LinkEvent.Nothing;
            }

            private void Note([CallerMemberName] string method = "") => OnCall?.Invoke(method);
        }
    }
}
