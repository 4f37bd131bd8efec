//! The memory of the transposition table, as words that every thread may write.

pub(super) use platform::Memory;

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::sync::atomic::AtomicU64;

    use memmap2::{MmapMut, MmapRaw};

    /// Zeroed pages, which cost nothing until they are touched.
    pub(in crate::search) struct Memory(MmapRaw);

    impl Memory {
        pub(in crate::search) fn new(bytes: usize) -> Option<Self> {
            let pages = MmapMut::map_anon(bytes).ok()?;
            // Huge pages only make it faster.
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            Some(Self(pages.into()))
        }

        #[expect(unsafe_code, reason = "the system gives bytes, and the table needs atomics")]
        pub(in crate::search) fn words(&self) -> &[AtomicU64] {
            let (start, words) = (self.0.as_mut_ptr(), self.0.len() / size_of::<AtomicU64>());
            // SAFETY: the mapping is private, writable, starts on a page and lives as long as
            // `self`, and any bits are a valid atomic. `MmapRaw` gives the system's own pointer,
            // which no `&[u8]` has made read-only, and these atomics are the only way to the bytes.
            unsafe { std::slice::from_raw_parts(start.cast_const().cast(), words) }
        }
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use std::sync::atomic::AtomicU64;

    /// Zeroed words on the heap, since WebAssembly has no pages to map.
    pub(in crate::search) struct Memory(Vec<AtomicU64>);

    impl Memory {
        pub(in crate::search) fn new(bytes: usize) -> Option<Self> {
            let (mut words, count) = (Vec::new(), bytes / size_of::<AtomicU64>());
            words.try_reserve_exact(count).ok()?;
            words.resize_with(count, AtomicU64::default);
            Some(Self(words))
        }

        pub(in crate::search) fn words(&self) -> &[AtomicU64] {
            &self.0
        }
    }
}
