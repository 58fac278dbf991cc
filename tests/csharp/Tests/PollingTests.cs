using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>When the game's code runs, and what it may do then.</summary>
    internal static class PollingTests
    {
        public static void AwaitResumesWithinPoll()
        {
            using var world = new World();
            bool isPolling = false;
            async Task<(bool, int)> Resumed()
            {
                await world.Player.SyncAsync();
                return (isPolling, Environment.CurrentManagedThreadId);
            }
            Task<(bool, int)> resumed = Resumed();
            Check.PollUntil(() =>
            {
                isPolling = true;
                world.Player.Poll();
                isPolling = false;
                return resumed.IsCompleted;
            });
            Check.Equal((true, Environment.CurrentManagedThreadId), resumed.Result);
        }

        public static void AHandlerThatThrowsLosesNothing()
        {
            using var world = new World();
            world.Give("wood", 1);
            var thrown = new List<string>();
            world.Player.AnyEvent += e => throw new FormatException(e.Type.ToString());
            Task<Answer> craft = world.Player.CraftAsync("planks", 1);
            while (!craft.IsCompleted)
            {
                thrown.Add(Check.Throws<FormatException>(() => Check.PollUntil(() => false, world.Player)).Message);
            }
            Check.Lists("ItemRemoved, ItemAdded, ContainerChanged, TotalChanged, TotalChanged, Snapshot, Answer",
                thrown);
            Check.Equal((true, 4L), (craft.Result.IsOk, world.Player.Own!.CountOf("plank")));
        }

        public static void AHandlerMayAskButNotPoll()
        {
            using var world = new World();
            world.Player.ItemAdded += e =>
            {
                Check.Throws<InvalidOperationException>(world.Player.Poll);
                if (e.Item!.Key == "wood")
                {
                    world.Player.CraftMaxAsync("planks");
                }
            };
            world.Give("wood", 2);
            world.PollUntil(() => world.Player.Own!.CountOf("plank") == 8);
        }

        public static void AHandlerMayDispose()
        {
            using var world = new World();
            world.Give("wood", 2);
            int later = 0;
            world.Player.ItemRemoved += _ =>
            {
                world.Player.Dispose();
                world.Player.AnyEvent += _ => later++;
            };
            Task<Answer>[] crafts = { world.Player.CraftAsync("planks", 1), world.Player.CraftAsync("planks", 1) };
            Check.PollUntil(() => crafts[0].IsCompleted, world.Player);
            Check.Equal((Reason.Ok, true, 0), (crafts[0].Result.Reason, crafts[1].IsCompleted, later));
            Check.Equal(Reason.OutcomeUnknown, crafts[1].Result.Reason);
        }

        public static void DisposeCompletesEveryTaskAndThenCallsThrow()
        {
            using var world = new World();
            Catalog catalog = world.Player.Catalog;
            CofferClient late = world.Server.CreateClient();
            Task<Answer>[] tasks =
            {
                world.Player.SyncAsync(),
                world.Player.CraftAsync("none", 1),
                late.ConnectAsync(CofferServer.LocalAddress, world.TicketFor("bob")),
            };
            world.Player.Dispose();
            world.Player.Dispose();
            late.Dispose();
            Check.That(tasks.All(task => task.IsCompleted), "all are complete");
            Check.Lists("outcome_unknown, unknown_recipe, logged_out", tasks.Select(task => task.Result));
            Check.Throws<ObjectDisposedException>(world.Player.Poll);
            Check.Throws<ObjectDisposedException>(() => world.Player.SyncAsync());
            Check.Throws<ObjectDisposedException>(() => world.Player.GetPredicted(Slot.Cursor));
            Check.Throws<ObjectDisposedException>(() => catalog.FindItem("gold"));
        }

        public static void RetryingARefusalTakesAPollForEachTry()
        {
            using var client = new CofferClient();
            int tries = 0;
            async Task Retry()
            {
                while (tries < 100 && !(await client.SyncAsync()).IsOk)
                {
                    tries++;
                }
            }
            _ = Retry();
            client.Poll();
            client.Poll();
            Check.Equal(2, tries);
        }

        public static void ALoginGetsItsOwnOutcome()
        {
            using var world = new World();
            // The logout of the first session comes before it.
            world.Ok(world.Player.ConnectAsync(CofferServer.LocalAddress, world.TicketFor("bob")));
            Check.Equal("bob", world.Player.Own!.Name);

            string forged = Tickets.Make("another secret", "bob", Role.Player, DateTimeOffset.UtcNow.AddHours(1));
            Check.Equal(Reason.BadProof,
                world.Await(world.Player.ConnectAsync(CofferServer.LocalAddress, forged)).Reason);
            Check.Contains("bad_ticket: ",
                world.Await(world.Player.ConnectAsync(CofferServer.LocalAddress, "nonsense")).ToString());
            using var remote = new CofferClient();
            Check.Equal(Reason.BadAddress, world.Await(remote.ConnectAsync("no port", forged)).Reason);
        }
    }
}
