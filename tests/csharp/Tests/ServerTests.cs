using System;
using System.Collections.Concurrent;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>The embedded server.</summary>
    internal static class ServerTests
    {
        public static void AFailedStartSaysWhy()
        {
            using var world = new World();
            string folder = Path.Combine(world.Folder, "other");
            Check.Contains("max_stak", Check.Throws<CofferException>(() => CofferServer.Start(new ServerOptions
            {
                Folder = folder,
                CatalogText = "{\"items\": [{\"key\": \"gold\", \"max_stak\": 9}]}",
                Log = (_, _) => { },
            })).Message);
            Check.Contains("folder",
                Check.Throws<CofferException>(() => CofferServer.Start(new ServerOptions())).Message);
            Check.Throws<CofferException>(() => world.Server.Listen("no port"));
            Check.Throws<CofferException>(() => world.TicketFor(""));
        }

        public static void AGuestJoinsOverENet()
        {
            using var world = new World();
            int port = world.Server.Listen("127.0.0.1:0");
            world.Ok(world.Game.AddAsync(Owner.Player("bob"), "gold", 3));
            using var guest = new CofferClient();
            Task<Answer> login = guest.ConnectAsync($"127.0.0.1:{port}", world.TicketFor("bob"));
            Check.PollUntil(() => login.IsCompleted, guest);
            Check.Equal((true, 3L), (login.Result.IsOk, guest.Own!.CountOf("gold")));

            Reason left = Reason.Ok;
            guest.Disconnected += e => left = e.Reason;
            world.Server.Dispose();
            Check.PollUntil(() => left != Reason.Ok, guest, world.Player);
            Check.Equal(Reason.ShuttingDown, left);
            Check.Throws<ObjectDisposedException>(() => world.Server.CreateClient());
        }

        public static void ACopyIsASaveOfItsOwn()
        {
            using var world = new World();
            string folder = Path.Combine(world.Folder, "copy");
            world.Give("gold", 5);
            world.Server.SetPaused(true);
            world.Server.CopyAsync(folder).Wait();
            world.Give("gold", 1);
            Check.Throws<CofferException>(() => world.Server.Copy(folder));

            using var copy =
                CofferServer.Start(new ServerOptions { Folder = folder, CatalogText = $"\ufeff{World.CatalogText}" });
            using CofferClient ann = copy.CreateClient();
            Task<Answer> login =
                ann.ConnectAsync(CofferServer.LocalAddress, copy.MakeTicket("ann", Role.Player, TimeSpan.FromHours(1)));
            Check.PollUntil(() => login.IsCompleted, ann);
            Check.Equal((true, 5L), (copy.IsReady, ann.Own!.CountOf("gold")));
        }

        public static void ADisposeWaitsForACopyThatWasJustAskedFor()
        {
            using var world = new World();
            string folder = Path.Combine(world.Folder, "copy");
            // The game's other work fills the thread pool, so nothing that is queued there can begin.
            var otherWork = new TaskCompletionSource<bool>();
            for (int i = 0; i < Environment.ProcessorCount + 64; i++)
            {
                Task.Run(() => otherWork.Task.Wait());
            }
            Task copy = world.Server.CopyAsync(folder);
            world.Server.Dispose();
            otherWork.SetResult(true);
            Check.That(File.Exists(Path.Combine(folder, "coffer.db")), "the copy is there");
            copy.Wait();
            Check.Throws<ObjectDisposedException>(() => world.Server.CopyAsync(folder));
        }

        // A runtime takes in each thread that calls it, and has to stop that one for each collection.
        public static void TheLogComesFromOtherThreadsWhichSurviveCollections()
        {
            var lines = new ConcurrentQueue<(int Thread, string Text)>();
            using var world = new World((_, text) => lines.Enqueue((Environment.CurrentManagedThreadId, text)));
            GC.Collect();
            GC.WaitForPendingFinalizers();
            world.Join("bob");
            world.PollUntil(() =>
                lines.Any(line => line.Text.Contains("bob") && line.Thread != Environment.CurrentManagedThreadId));
            world.Dispose();
            GC.Collect();
        }

        public static void ALogHandlerThatThrowsOrStopsTheServerDoesNoHarm()
        {
            CofferServer? server = null;
            Exception? refusal = null;
            using var world = new World((_, _) =>
            {
                if (server != null)
                {
                    refusal = Check.Throws<InvalidOperationException>(server.Dispose);
                }
                throw new FormatException("from the handler");
            });
            server = world.Server;
            world.Join("bob");
            world.PollUntil(() => refusal != null);
            world.Give("gold", 1);
        }
    }
}
