//! Ties an engine, and whatever it starts, to the life of the match.
#![allow(unsafe_code)]

pub(super) use platform::Family;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    /// A process group. Dropping it kills its members, and Ctrl-C does not reach them.
    pub(crate) struct Family(libc::pid_t);

    impl Family {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            #[cfg(target_os = "linux")]
            // SAFETY: the closure makes one system call and allocates nothing, as a fork demands.
            unsafe {
                // Nothing else ends a hung engine when the match itself is killed.
                command.pre_exec(|| {
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                    Ok(())
                });
            }
            let child = command.process_group(0).spawn()?;
            let family = Self(child.id() as libc::pid_t);
            Ok((child, family))
        }
    }

    impl Drop for Family {
        fn drop(&mut self) {
            // SAFETY: the call takes no pointer.
            unsafe { libc::killpg(self.0, libc::SIGKILL) };
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::ffi::c_void;
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::{io, ptr};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    const KILL_ON_JOB_CLOSE: u32 = 0x2000;
    const EXTENDED_LIMIT_INFORMATION: i32 = 9;

    /// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`, of which only the flags are set.
    #[repr(C)]
    #[derive(Default)]
    struct JobLimits {
        user_times: [i64; 2],
        flags: u32,
        working_set: [usize; 2],
        processes: u32,
        affinity: usize,
        classes: [u32; 2],
        io_counters: [u64; 6],
        memory: [usize; 4],
    }

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> HandleOrNull;
        fn SetInformationJobObject(job: RawHandle, class: i32, of: &JobLimits, size: u32) -> i32;
        fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    }

    /// A job object. Its members die when it closes, and Ctrl-C does not reach them.
    pub(crate) struct Family {
        _job: OwnedHandle,
    }

    impl Family {
        pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            // SAFETY: both arguments are optional, and the handle is new, so it is ours to close.
            let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            let limits = JobLimits { flags: KILL_ON_JOB_CLOSE, ..JobLimits::default() };
            let (handle, size) = (job.as_raw_handle(), size_of::<JobLimits>() as u32);
            // SAFETY: both handles are open, and `limits` has the layout and size of its class.
            // If either call fails, the engine itself is still killed through `Child`.
            unsafe {
                SetInformationJobObject(handle, EXTENDED_LIMIT_INFORMATION, &limits, size);
                AssignProcessToJobObject(handle, child.as_raw_handle());
            }
            Ok((child, Self { _job: job }))
        }
    }
}
