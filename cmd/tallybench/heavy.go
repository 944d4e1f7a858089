package main

import "tally/lang/diag"

// programs are measured in lines. Beside everyday code, each leans on one part of the checker.
var programs = []workload{
	{"everyday", everyday(true), true},
	{"one-file", everyday(false), true},
	{"solver", heavy(solverShared, solverUnits, solverProbe, fault{"N > 40 }", "N > 39 }", diag.ConstUnproven}), false},
	{"traits", heavy(traitShared, traitUnits, traitProbe, fault{"(3u8, Some(5u8))", "(3u8, Some(5i8))", diag.TraitUnsatisfied}), true},
	// rustc looks at instances only when it generates code, so its check is other work.
	{"instances", heavy(instanceShared, instanceUnits, instanceProbe, fault{"outer::<u8, 99>", "outer::<u8, 999>", diag.ConstEval}), false},
}

func heavy(shared string, units []unit, last string, f fault) func(*program, int) {
	return func(p *program, lines int) {
		p.add(p.assemble(lines, true, shared, units), last)
		p.fault = f
	}
}

const solverShared = `
pub fn join<const A: usize, const B: usize>(a: [u64; A], b: [u64; B]) -> [u64; A + B] {
    std::array::from_fn(|i| if i < A { a[i] } else { b[i - A] })
}

pub fn split<const K: usize, const N: usize>(a: [u64; N]) -> ([u64; K], [u64; N - K]) {
    (std::array::from_fn(|i| a[i]), std::array::from_fn(|i| a[K + i]))
}
`

const solverProbe = `
pub fn probe<const N: usize>(a: [u64; N]) -> u64 where const { N > 40 } {
    split::<41, N>(a).0[0]
}
`

// The unit's number stands in its conditions, so that no answer of the prover serves another unit.
var solverUnits = []unit{{`
fn rotate_$0<const N: usize, const K: usize>(a: [u64; N]) -> [u64; N]
where
    const { 2 * K + $1 <= N && N < 100 + $0 },
{
    let (front, back) = split::<{ K + $1 }, N>(a);
    join(back, front)
}

fn unit_$0() -> u64 {
    rotate_$0::<30, $2>(std::array::from_fn(|i| i as u64))[0]
}
`, func(a, b uint64) uint64 { return a + b }}, {`
fn halves_$0<const N: usize>(a: [u64; N]) -> u64 where const { N >= 1 && N <= 64 + $0 } {
    if const { N == 1 } {
        a[0]
    } else {
        let (low, high) = split::<{ N / 2 }, N>(a);
        halves_$0(low) + halves_$0(high)
    }
}

fn unit_$0() -> u64 {
    halves_$0([$1; $2])
}
`, func(a, b uint64) uint64 { return a * b }}, {`
fn rows_$0<const N: usize>(a: [u64; N]) -> [[u64; $1]; N / $1] where const { N % $1 == 0 && N != 1000 + $0 } {
    std::array::from_fn(|row| std::array::from_fn(|column| a[row * $1 + column]))
}

fn padded_$0<const R: usize>(a: [u64; $1 * R + 1]) -> [[u64; $1]; R + 1] where const { R < 50 } {
    rows_$0(join(a, [0; $1 - 1]))
}

fn unit_$0() -> u64 {
    padded_$0([7; $1 * $2 + 1]).len() as u64
}
`, func(_, b uint64) uint64 { return b + 1 }}, {`
struct Band$0<const LOW: usize, const HIGH: usize>([u64; HIGH - LOW]) where const { HIGH <= LOW + 20 + $0 };

impl<const LOW: usize, const HIGH: usize> Band$0<LOW, HIGH> {
    fn narrowed(self) -> u64 {
        if const { HIGH >= LOW + $1 } {
            let inner = Band$0::<{ LOW + 1 }, { HIGH - $1 + 1 }>(split::<$1, _>(self.0).1);
            inner.0.len() as u64
        } else {
            0
        }
    }
}

fn unit_$0() -> u64 {
    Band$0::<$2, { $2 + 10 }>([1; 10]).narrowed()
}
`, func(a, _ uint64) uint64 { return 10 - a }}}

const traitShared = `
pub trait Weigh {
    fn weigh(&self) -> u64;
}

impl Weigh for u8 {
    fn weigh(&self) -> u64 { *self as u64 }
}

impl<T: Weigh> Weigh for Option<T> {
    fn weigh(&self) -> u64 { self.as_ref().map_or(0, |inner| inner.weigh()) }
}

impl<A: Weigh, B: Weigh> Weigh for (A, B) {
    fn weigh(&self) -> u64 { self.0.weigh() + self.1.weigh() }
}

impl<T: Weigh, const N: usize> Weigh for [T; N] {
    fn weigh(&self) -> u64 { self.iter().map(|item| item.weigh()).sum() }
}

pub fn weight<T: Weigh>(value: T) -> u64 { value.weigh() }

pub trait Stage<Input> {
    type Output;
    fn apply(&self, input: Input) -> Self::Output;
}

pub struct Then<F, G>(pub F, pub G);

impl<I, F: Stage<I>, G: Stage<F::Output>> Stage<I> for Then<F, G> {
    type Output = G::Output;
    fn apply(&self, input: I) -> G::Output { self.1.apply(self.0.apply(input)) }
}
`

const traitProbe = `
pub fn probe() -> u64 {
    weight([(3u8, Some(5u8)); 2])
}
`

var traitUnits = []unit{{`
#[derive(Clone, Copy, PartialEq, PartialOrd, Default)]
struct Crate$0<T>(T);

impl<T: Weigh> Weigh for Crate$0<T> {
    fn weigh(&self) -> u64 { self.0.weigh() + 1 }
}

fn unit_$0() -> u64 {
    let packed = Crate$0((Some(Crate$0($1u8)), [Crate$0(Some(1u8)); $2]));
    weight((packed.clone(), Some([packed; 2])))
}
`, func(a, b uint64) uint64 { return 3 * (a + 2 + 2*b) }}, {`
struct Pair$0;

impl<T: Clone> Stage<T> for Pair$0 {
    type Output = (T, Option<T>);
    fn apply(&self, input: T) -> Self::Output { (input.clone(), Some(input)) }
}

fn through_$0<S>(stage: S) -> u64 where S: Stage<u8>, S::Output: Weigh {
    stage.apply($1).weigh()
}

fn unit_$0() -> u64 {
    through_$0(Then(Pair$0, Then(Pair$0, Pair$0))) + $2
}
`, func(a, b uint64) uint64 { return 8*a + b }}, {`
#[derive(Clone, Copy)]
struct Metres$0(u64);

impl std::ops::Add for Metres$0 {
    type Output = Self;
    fn add(self, other: Self) -> Self { Self(self.0 + other.0) }
}

impl From<u8> for Metres$0 {
    fn from(length: u8) -> Self { Self(length.into()) }
}

trait Span$0: Copy + From<u8> + std::ops::Add<Output = Self> {
    fn span(parts: impl Iterator<Item = u8>) -> Self {
        parts.map(Self::from).fold(0.into(), |sum: Self, part| sum + part)
    }
}

impl Span$0 for Metres$0 {}

fn unit_$0() -> u64 {
    Metres$0::span((0..$1u8).rev().zip(1u8..).map(|(down, up)| down + up).chain([$2])).0
}
`, func(a, b uint64) uint64 { return a*a + b }}}

const instanceShared = `
pub struct Block<T, const N: usize>(pub [T; N]);

impl<T, const N: usize> Block<T, N> {
    pub const BYTES: usize = N * std::mem::size_of::<T>();
}

pub fn inner<T, const N: usize>() -> u64 {
    const { assert!(Block::<T, N>::BYTES < 900, "too large a block") };
    Block::<T, N>::BYTES as u64
}

pub fn middle<T, const N: usize>() -> u64 {
    inner::<T, N>() + inner::<[T; 2], N>()
}

pub fn outer<T, const N: usize>() -> u64 {
    middle::<T, N>() + middle::<(T, T), N>()
}
`

const instanceProbe = `
pub fn probe() -> u64 {
    crate::shared::outer::<u8, 99>()
}
`

// Each unit has a type of its own, so that its dozens of instances are new.
var instanceUnits = []unit{{`
struct Cell$0(u8);

fn fan_$0<T, const A: usize, const B: usize>() -> u64 {
    outer::<T, A>() + outer::<[T; A], B>() + outer::<[T; B], 1>()
}

fn unit_$0() -> u64 {
    fan_$0::<Cell$0, $1, $2>() + fan_$0::<[Cell$0; 2], $2, $1>()
}
`, func(a, b uint64) uint64 { return 27 * (a + a*b + b) }}}
