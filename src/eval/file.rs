//! The weight file: named, quantised tensors. `docs/training.md` gives the format.

use super::model::{CHANNELS, Model, TENSORS, Tensor, values};

const MAGIC: &[u8; 16] = b"fivefold weights";
const VERSION: u16 = 1;

/// Why a weight file cannot be used.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error("it is not a Fivefold weight file")]
    Foreign,
    #[error("it has format version {0}, and this program reads only version {VERSION}")]
    Version(u16),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("its tensor {0:?} is unknown to this version of Fivefold, or larger than it can use")]
    Tensor(String),
}

impl Model {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
        for tensor in TENSORS {
            // The pairs are nine tenths of the file, and only small corrections.
            let (width, limit) = if tensor.is_pairs() { (1, 127.0) } else { (2, 32767.0) };
            let step = values(&self[tensor])
                .fold(f32::MIN_POSITIVE * limit, |most, value| most.max(value.abs()))
                / limit;
            bytes.push(tensor.name.len() as u8);
            bytes.extend(tensor.name.bytes());
            bytes.extend((tensor.rows as u32).to_le_bytes());
            bytes.extend((CHANNELS as u32).to_le_bytes());
            bytes.push(width as u8);
            bytes.extend(step.to_le_bytes());
            for value in values(&self[tensor]) {
                bytes.extend(&((value / step).round() as i16).to_le_bytes()[..width]);
            }
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Tells one set of weights from another. Zeros are left out, so it outlives a larger network.
    pub(crate) fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for value in values(&self.rows).filter(|&value| value != 0.0) {
            hasher.update(&value.to_le_bytes());
        }
        hasher.finalize()
    }

    /// A tensor, row or channel that the file lacks is zero, so old files outlive a larger network.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        match u16::from_le_bytes(take(&mut rest)?) {
            VERSION => {}
            other => return Err(WeightsError::Version(other)),
        }
        let (mut rest, checksum) = rest.split_last_chunk().ok_or(WeightsError::Damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(WeightsError::Damaged);
        }
        let mut model = Self::zero();
        while !rest.is_empty() {
            model.read_tensor(&mut rest)?;
        }
        Ok(model)
    }

    fn read_tensor(&mut self, rest: &mut &[u8]) -> Result<(), WeightsError> {
        let [length] = take(rest)?;
        let name = rest.split_off(..usize::from(length)).ok_or(WeightsError::Damaged)?;
        let rows = u32::from_le_bytes(take(rest)?) as usize;
        let channels = u32::from_le_bytes(take(rest)?) as usize;
        let [width] = take(rest)?;
        let step = f32::from_le_bytes(take(rest)?);
        let fits = |tensor: &Tensor| {
            tensor.name.as_bytes() == name && rows <= tensor.rows && channels <= CHANNELS
        };
        let tensor = TENSORS.into_iter().find(fits);
        let tensor = tensor
            .ok_or_else(|| WeightsError::Tensor(String::from_utf8_lossy(name).into_owned()))?;
        for value in self[tensor][..rows].iter_mut().flat_map(|row| &mut row[..channels]) {
            *value = step
                * match width {
                    1 => f32::from(i8::from_le_bytes(take(rest)?)),
                    2 => f32::from(i16::from_le_bytes(take(rest)?)),
                    _ => return Err(WeightsError::Damaged),
                };
            if !value.is_finite() {
                return Err(WeightsError::Damaged);
            }
        }
        Ok(())
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], WeightsError> {
    let (first, after) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
    *rest = after;
    Ok(*first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::model::{VALUE, values_mut};

    /// A version 1 file with one tensor of one row and two channels.
    fn tiny(name: &str) -> Vec<u8> {
        let shape = [1, 0, 0, 0, 2, 0, 0, 0, 2];
        let parts = [
            b"fivefold weights\x01\0".as_slice(),
            &[name.len() as u8],
            name.as_bytes(),
            &shape,
            &0.5_f32.to_le_bytes(),
            &[3, 0, 254, 255],
        ];
        let bytes = parts.concat();
        [bytes.as_slice(), &crc32fast::hash(&bytes).to_le_bytes()].concat()
    }

    #[test]
    fn what_a_file_lacks_is_zero() {
        let mut expected = Model::zero();
        expected[VALUE][0][..2].copy_from_slice(&[1.5, -1.0]);
        assert!(Model::from_bytes(&tiny("value.weights")) == Ok(expected));
    }

    #[test]
    fn foreign_newer_and_damaged_files_are_refused() {
        let fault = |bytes: &[u8]| Model::from_bytes(bytes).err();
        assert_eq!(fault(b"(;GM[4])"), Some(WeightsError::Foreign));
        assert_eq!(fault(b"fivefold weights\x02\0"), Some(WeightsError::Version(2)));
        assert_eq!(fault(&tiny("next.idea")), Some(WeightsError::Tensor("next.idea".into())));
        let mut bytes = tiny("value.weights");
        for at in 0..bytes.len() {
            assert!(fault(&bytes[..at]).is_some());
            bytes[at] ^= 0x10;
            assert!(fault(&bytes).is_some());
            bytes[at] ^= 0x10;
        }
    }

    #[test]
    fn a_round_trip_loses_only_rounding() {
        let mut model = Model::zero();
        for (n, value) in values_mut(&mut model.rows).enumerate() {
            *value = (n % 201) as f32 / 100.0 - 1.0;
        }
        let read = Model::from_bytes(&model.to_bytes()).unwrap();
        assert!(values(&model.rows).zip(values(&read.rows)).all(|(a, b)| (a - b).abs() < 0.004));
    }
}
