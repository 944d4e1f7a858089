package main

import "tally/lang/diag"

// everyday is ordinary code, in rustfmt's layout. Its last file ends with the probe, where an editor is put to work.
func everyday(inModules bool) func(*program, int) {
	return func(p *program, lines int) {
		p.add(p.assemble(lines, inModules, everydayShared, everydayUnits), probe)
		p.fault = fault{"let planted: u64 = input;", "let planted: u64 = false;", diag.TypeMismatch}
	}
}

// base is the value of BASE, a constant that much of the program depends on.
const base = 8

// derived returns DERIVED for a value of BASE.
func derived(base int) int { return base*1000 + 7 }

const everydayShared = `pub const BASE: usize = 8;
pub const DERIVED: usize = BASE * 1000 + 7;

/// Folds a number into a checksum.
pub fn blend(left: u64, right: u64) -> u64 {
    (left * 31 + right) % 1009
}

pub trait Measure {
    fn measure(&self) -> u64;

    fn doubled(&self) -> u64 {
        self.measure() * 2
    }
}
`

func blend(left, right uint64) uint64 { return (left*31 + right) % 1009 }

const probe = `
pub struct Gauge {
    reading: u64,
    notches: [u16; DERIVED],
}

fn gauge_at(reading: u64) -> Gauge {
    let notches = [0; DERIVED];
    Gauge { reading, notches }
}

pub fn probe(input: u64) -> u64 {
    let gauge = gauge_at(input);
    let edited: u64 = input ^ 1;
    let planted: u64 = input;
    let limit = DERIVED as u64;
    blend(gauge.reading + limit, edited + planted)
}
`

var everydayUnits = []unit{{`
/// An account that refuses to be overdrawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Account$0 {
    balance: u64,
    visits: u32,
}

impl Account$0 {
    pub fn new(balance: u64) -> Self {
        Self { balance, visits: 0 }
    }

    pub fn withdraw(&mut self, amount: u64) -> Option<u64> {
        self.visits += 1;
        self.balance = self.balance.checked_sub(amount)?;
        Some(self.balance)
    }
}

impl Measure for Account$0 {
    fn measure(&self) -> u64 {
        self.balance + self.visits as u64
    }
}

fn unit_$0() -> u64 {
    let mut account = Account$0::new($10);
    let mut last = 0;
    while let Some(left) = account.withdraw($2) {
        last = left;
    }
    blend(account.doubled(), last)
}
`, func(a, b uint64) uint64 { return blend(2*(10*a%b+10*a/b+1), 10*a%b) }}, {`
#[derive(Debug)]
pub enum Figure$0 {
    Point,
    Square(u64),
    Oblong { wide: u64, high: u64 },
}

impl Figure$0 {
    fn area(&self) -> u64 {
        match self {
            Self::Point => 0,
            Self::Square(side) => side * side,
            Self::Oblong { wide, high } => wide * high,
        }
    }
}

fn unit_$0() -> u64 {
    let mut figures = Vec::new();
    figures.push(Figure$0::Point);
    figures.push(Figure$0::Square($1));
    figures.push(Figure$0::Oblong { wide: $1, high: $2 });
    let areas = figures.iter().map(|figure| figure.area());
    let total: u64 = areas.filter(|area| *area > 0).sum();
    blend(total, figures.len() as u64)
}
`, func(a, b uint64) uint64 { return blend(a*a+a*b, 3) }}, {`
/// Keeps the latest N samples.
pub struct Window$0<const N: usize> {
    samples: [u64; N],
    next: usize,
}

impl<const N: usize> Window$0<N> {
    fn record(&mut self, sample: u64) {
        self.samples[self.next] = sample;
        self.next = (self.next + 1) % N;
    }

    fn spread(&self) -> u64 {
        let mut spread = 0;
        for k in 1..N {
            spread += self.samples[k].abs_diff(self.samples[k - 1]);
        }
        spread
    }
}

fn unit_$0() -> u64 {
    let samples = [0; BASE];
    let mut window = Window$0 { samples, next: 0 };
    for turn in 0..BASE as u64 {
        window.record(turn * $1 + $2);
    }
    blend(window.spread(), window.samples[0])
}
`, func(a, b uint64) uint64 { return blend((base-1)*a, b) }}, {`
fn digit_$0(byte: u8) -> Result<u64, u8> {
    match byte {
        b'0'..=b'9' => Ok((byte - b'0') as u64),
        other => Err(other),
    }
}

fn number_$0(text: &[u8]) -> Result<u64, u8> {
    let mut number = 0;
    for &byte in text {
        number = number * 10 + digit_$0(byte)?;
    }
    Ok(number)
}

fn larger_$0<T: PartialOrd>(pair: (T, T)) -> T {
    let (first, second) = pair;
    if first < second {
        return second;
    }
    first
}

fn unit_$0() -> u64 {
    // The second text is no number.
    let good = number_$0(b"$1$2").unwrap_or(0);
    let bad = number_$0(b"$2x").unwrap_or(50);
    blend(larger_$0((good, bad)), $2)
}
`, func(a, b uint64) uint64 { return blend(max(10*a+b, 50), b) }}}
