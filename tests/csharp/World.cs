using System;
using System.Collections.Generic;
using System.IO;
using System.Threading.Tasks;

namespace Coffer.Tests
{
    /// <summary>An embedded server on a new save, with the player ann and the game connected.</summary>
    internal sealed class World : IDisposable
    {
        public static readonly Owner Ann = Owner.Player("ann");

        private readonly List<CofferClient> _clients = new();

        public World(Action<ServerLogLevel, string>? log = null)
        {
            Directory.CreateDirectory(Folder);
            File.WriteAllText(CatalogPath, CatalogText);
            Server = CofferServer.Start(new ServerOptions
            {
                Folder = Path.Combine(Folder, "save"),
                CatalogPath = CatalogPath,
                Log = log,
                IsVerbose = true,
            });
            Game = Join("game", Role.Game);
            Player = Join("ann");
        }

        public static string CatalogText => File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "catalog.json"));

        /// <summary>It is in the test run's own folder, and its name is not ASCII.</summary>
        public string Folder { get; } = Path.GetFullPath($"wörld 世界 {Guid.NewGuid()}");

        public string CatalogPath => Path.Combine(Folder, "catalog.json");

        public CofferServer Server { get; }
        public CofferClient Game { get; }
        public CofferClient Player { get; }

        public string TicketFor(string name, Role role = Role.Player) =>
            Server.MakeTicket(name, role, TimeSpan.FromHours(1));

        public CofferClient Join(string name, Role role = Role.Player)
        {
            CofferClient client = Server.CreateClient();
            _clients.Add(client);
            Ok(client.ConnectAsync(CofferServer.LocalAddress, TicketFor(name, role)));
            return client;
        }

        public void PollUntil(Func<bool> isDone) => Check.PollUntil(isDone, _clients.ToArray());

        public Answer Await(Task<Answer> request)
        {
            PollUntil(() => request.IsCompleted);
            return request.Result;
        }

        /// <summary>Waits for a success, and until ann has seen its effect.</summary>
        public Answer Ok(Task<Answer> request)
        {
            Answer answer = Await(request);
            Check.Equal("ok", answer.ToString());
            if (Player != null)
            {
                Await(Player.SyncAsync());
            }
            return answer;
        }

        public Answer Give(string item, long count, RequestOptions? options = null) =>
            Ok(Game.AddAsync(Ann, item, count, options));

        /// <summary>Waits until ann has the new catalog, and the old one has been freed.</summary>
        public void Reload(string catalogText)
        {
            bool hasChanged = false;
            Player.CatalogChanged += _ => hasChanged = true;
            File.WriteAllText(CatalogPath, catalogText);
            Ok(Game.ReloadAsync());
            PollUntil(() => hasChanged);
            Ok(Game.SyncAsync());
        }

        public void Dispose()
        {
            _clients.ForEach(client => client.Dispose());
            Server.Dispose();
        }
    }
}
