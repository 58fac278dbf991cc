#nullable enable
using System;
using System.Collections.Generic;

namespace Coffer
{
    /// <summary>
    /// Up to 128 of the game's requests, which succeed or fail together. Each method adds a step, and
    /// <see cref="CofferClient.SendBatchAsync"/> sends them.
    /// </summary>
    /// <remarks>A key, a note, a why or a dry run is for the whole batch, wherever it is given.</remarks>
    public sealed partial class Batch
    {
        internal List<Action<CofferClient>> Steps { get; } = new();

        // The step runs only when the batch is sent, and the game may reuse its options before that.
        private Batch With(RequestOptions? options, Action<CofferClient, RequestOptions?> step)
        {
            RequestOptions? copy = options?.Copy();
            Steps.Add(client => step(client, copy));
            return this;
        }
    }
}
