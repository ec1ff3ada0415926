//! Memory for HashLife's large tables.

use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;
use zerocopy::FromBytes;

/// There is not the memory to go on.
#[derive(Clone, Copy, Debug)]
pub(super) struct NoRoom;

/// Zeroed words. They take up memory only once they are written.
pub(super) struct Words(MmapMut);

impl Words {
    pub fn new(count: usize) -> Result<Self, NoRoom> {
        let memory = MmapMut::map_anon(count * size_of::<u64>()).map_err(|_| NoRoom)?;
        #[cfg(target_os = "linux")]
        if memory.len() >= 2 << 20 {
            // Without huge pages it is only slower.
            let _ = memory.advise(memmap2::Advice::HugePage);
        }
        Ok(Self(memory))
    }

    pub fn len(&self) -> usize {
        self.0.len() / size_of::<u64>()
    }

    /// A mapping is aligned to a page, so the conversion cannot fail.
    pub fn plain(&mut self) -> &mut [u64] {
        <[u64]>::mut_from_bytes(&mut self.0).unwrap_or_default()
    }

    pub fn atomic(&mut self) -> &[AtomicU64] {
        <[AtomicU64]>::mut_from_bytes(&mut self.0).unwrap_or_default()
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.len()).expect("out of memory");
        copy.0.copy_from_slice(&self.0);
        copy
    }
}
