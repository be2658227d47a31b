//! Confinement on Linux.
//!
//! Landlock decides which files can be opened. It leaves gaps that depend on the kernel's age, such
//! as UDP, local sockets, signals and `chmod`, so a seccomp filter also refuses every system call
//! that drawing does not need.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::base::error::Error;

type Attempt<T> = Result<T, Box<dyn std::error::Error>>;
/// By system call, the cases in which a filter matches. With none listed it always does.
type CallRules = BTreeMap<i64, Vec<SeccompRule>>;

/// The rights up to this version are all withheld, as far as the kernel knows them.
const LANDLOCK_VERSION: ABI = ABI::V6;

#[rustfmt::skip]
const HARMLESS_CALLS: &[i64] = &[
    // Files that are open already, and looking at others.
    libc::SYS_read, libc::SYS_readv, libc::SYS_pread64, libc::SYS_write, libc::SYS_writev,
    libc::SYS_lseek, libc::SYS_close, libc::SYS_close_range, libc::SYS_dup, libc::SYS_dup3,
    libc::SYS_fstat, libc::SYS_newfstatat, libc::SYS_statx, libc::SYS_getdents64,
    libc::SYS_readlinkat, libc::SYS_faccessat, libc::SYS_faccessat2, libc::SYS_getcwd,
    libc::SYS_chdir,
    // Memory.
    libc::SYS_brk, libc::SYS_mmap, libc::SYS_munmap, libc::SYS_mremap, libc::SYS_mprotect,
    libc::SYS_madvise,
    // Its own threads and signal handlers.
    libc::SYS_futex, libc::SYS_set_robust_list, libc::SYS_set_tid_address, libc::SYS_rseq,
    libc::SYS_sched_yield, libc::SYS_sched_getaffinity, libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask, libc::SYS_rt_sigreturn, libc::SYS_sigaltstack,
    libc::SYS_restart_syscall,
    // Time and chance.
    libc::SYS_clock_gettime, libc::SYS_clock_getres, libc::SYS_clock_nanosleep,
    libc::SYS_nanosleep, libc::SYS_gettimeofday, libc::SYS_pselect6, libc::SYS_ppoll,
    libc::SYS_getrandom,
    // What it is.
    libc::SYS_getpid, libc::SYS_gettid, libc::SYS_getuid, libc::SYS_geteuid, libc::SYS_getgid,
    libc::SYS_getegid, libc::SYS_getrusage, libc::SYS_uname,
    // Becoming Python, and ending. Whatever it becomes is still confined.
    libc::SYS_execve, libc::SYS_exit, libc::SYS_exit_group,
    // `refuse_clone3` deals with this one.
    libc::SYS_clone3,
];

/// Older spellings of some of those.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_HARMLESS_CALLS: &[i64] = &[
    libc::SYS_stat, libc::SYS_lstat, libc::SYS_access, libc::SYS_readlink, libc::SYS_dup2,
    libc::SYS_select, libc::SYS_poll, libc::SYS_time, libc::SYS_arch_prctl,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_HARMLESS_CALLS: &[i64] = &[];

pub fn can_confine() -> bool {
    required_rules().and_then(Ruleset::create).is_ok()
}

/// Returns only if it fails.
pub fn become_confined(mut command: Command, readable: &[OsString]) -> Error {
    match confine_this_process(readable) {
        Ok(()) => command.exec().into(),
        Err(error) => Error::new(format!("the program could not be confined: {error}")),
    }
}

fn confine_this_process(readable: &[OsString]) -> Attempt<()> {
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // Or root could raise its own limits.
    let no_privileges = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    set_capabilities(None, no_privileges)?;

    allow_reading_only(readable)?;
    refuse_clone3()?;
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    apply_filter(allowed_calls()?, SeccompAction::Allow, refusal)
}

/// The first version of Landlock must be there. Whatever is added to these rules may be missing.
fn required_rules() -> Result<Ruleset, RulesetError> {
    let rules = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?;
    Ok(rules.set_compatibility(CompatLevel::BestEffort))
}

fn allow_reading_only(readable: &[OsString]) -> Result<(), RulesetError> {
    required_rules()?
        .handle_access(AccessFs::from_all(LANDLOCK_VERSION))?
        .handle_access(AccessNet::from_all(LANDLOCK_VERSION))?
        .scope(Scope::from_all(LANDLOCK_VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(ABI::V1)))?
        .restrict_self()?;
    Ok(())
}

/// A filter can't see whether `clone3` makes a thread or a process. Told that there is no such
/// call, the C library uses `clone`.
fn refuse_clone3() -> Attempt<()> {
    let rules = CallRules::from([(libc::SYS_clone3, Vec::new())]);
    let no_such_call = SeccompAction::Errno(libc::ENOSYS as u32);
    apply_filter(rules, no_such_call, SeccompAction::Allow)
}

fn allowed_calls() -> Attempt<CallRules> {
    let mut rules = CallRules::new();
    for &call in HARMLESS_CALLS.iter().chain(OLDER_HARMLESS_CALLS) {
        rules.insert(call, Vec::new());
    }

    // Before version 3, Landlock lets a file that may be read be emptied by opening it.
    let changes_a_file = libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC;
    rules.insert(libc::SYS_openat, vec![when(2, changes_a_file, 0)?]);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, vec![when(1, changes_a_file, 0)?]);

    let makes_a_thread = when(0, libc::CLONE_THREAD, libc::CLONE_THREAD)?;
    rules.insert(libc::SYS_clone, vec![makes_a_thread]);
    let is_its_own_limit = when(0, !0, 0)?;
    rules.insert(libc::SYS_prlimit64, vec![is_its_own_limit]);

    // The other commands lock files and send signals.
    let mut on_a_descriptor = Vec::new();
    for command in [
        libc::F_GETFD,
        libc::F_SETFD,
        libc::F_GETFL,
        libc::F_DUPFD_CLOEXEC,
    ] {
        on_a_descriptor.push(when(1, !0, command)?);
    }
    rules.insert(libc::SYS_fcntl, on_a_descriptor);
    Ok(rules)
}

/// Matches when the bits of an argument that are in `mask` equal `value`.
fn when(argument: u8, mask: i32, value: i32) -> Attempt<SeccompRule> {
    let test = SeccompCmpOp::MaskedEq(mask.cast_unsigned().into());
    let value = value.cast_unsigned().into();
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn apply_filter(
    rules: CallRules,
    on_match: SeccompAction,
    otherwise: SeccompAction,
) -> Attempt<()> {
    let filter = SeccompFilter::new(rules, otherwise, on_match, ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
