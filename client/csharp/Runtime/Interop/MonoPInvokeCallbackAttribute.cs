#nullable enable
using System;

namespace Coffer.Interop
{
    /// <summary>
    /// Has an ahead-of-time compiler make a static method callable from C. IL2CPP knows the
    /// attribute by its name, so this assembly needs no reference to Unity's.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
