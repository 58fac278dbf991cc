#nullable enable
using System;

namespace Coffer
{
    /// <summary>How to start a <see cref="CofferServer"/>: a folder, and one of the two forms of the catalog.</summary>
    public sealed class ServerOptions
    {
        /// <summary>The save, which is made if need be. It is also a data folder for cofferd.</summary>
        public string? Folder { get; set; }

        /// <summary>A JSON file, or a folder of them.</summary>
        public string? CatalogPath { get; set; }

        /// <summary>The JSON itself, as from a Unity TextAsset.</summary>
        public string? CatalogText { get; set; }

        /// <summary>
        /// Gets one line at a time, on any thread, and none after Dispose. It must not call the server or
        /// its clients. What it throws is dropped.
        /// </summary>
        public Action<ServerLogLevel, string>? Log { get; set; }
        public bool IsVerbose { get; set; }

        /// <summary>At once; 0 means 64, and the most is 3,500.</summary>
        public int MaxPlayers { get; set; }
    }
}
