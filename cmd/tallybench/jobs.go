package main

import (
	"math/bits"
	"slices"
)

// jobs are constants to evaluate, sized in loop turns. Rust evaluates only those without traits and the heap.
var jobs = []workload{
	{"while", job(whileLoop, hashed), true},
	{"for", job(forLoop, hashed), false},
	{"fold", job(foldLoop, hashed), false},
	{"iterators", job(iteratorJob, iterated), false},
	{"closures", job(closureJob, enclosed), false},
	{"vec", job(vecJob, sorted), false},
	{"enums", job(enumJob, stepped), true},
	{"floats", job(floatJob, integrated), true},
	{"u128", job(wideJob, multiplied), true},
}

// job makes a workload of a function `job(turns, seed)` and of the same computation in Go.
func job(text string, value func(turns, seed uint64) uint64) func(*program, int) {
	return func(p *program, turns int) {
		seed := p.between(1, 1<<20)
		p.addRoot("$0\nconst RESULT: u64 = job($1, $2);\n\nconst fn answer() -> u64 {\n    RESULT\n}\n", text, turns, seed)
		p.answer = value(uint64(turns), seed)
	}
}

const whileLoop = `const fn job(turns: u64, mut hash: u64) -> u64 {
    let mut i = 0;
    while i < turns {
        hash = (hash ^ i).wrapping_mul(1099511628211) >> 3;
        i += 1;
    }
    hash
}
`

const forLoop = `fn job(turns: u64, mut hash: u64) -> u64 {
    for i in 0..turns {
        hash = (hash ^ i).wrapping_mul(1099511628211) >> 3;
    }
    hash
}
`

const foldLoop = `fn job(turns: u64, seed: u64) -> u64 {
    (0..turns).fold(seed, |hash, i| (hash ^ i).wrapping_mul(1099511628211) >> 3)
}
`

func hashed(turns, hash uint64) uint64 {
	for i := range turns {
		hash = (hash ^ i) * 1099511628211 >> 3
	}
	return hash
}

const iteratorJob = `fn job(turns: u64, seed: u64) -> u64 {
    let mut total = 0;
    for (place, (x, y)) in (0..turns).map(|i| i ^ seed).zip((0..turns).rev()).enumerate() {
        total += (x + y + place as u64) % 7;
    }
    total + (0..turns).filter(|i| i % 3 == 0).map(|i| i % 11).sum::<u64>()
}
`

func iterated(turns, seed uint64) (total uint64) {
	for i := range turns {
		if total += ((i ^ seed) + turns - 1) % 7; i%3 == 0 {
			total += i % 11
		}
	}
	return total
}

const closureJob = `fn twice(f: &impl Fn(u64) -> u64, x: u64) -> u64 {
    f(f(x))
}

fn job(turns: u64, seed: u64) -> u64 {
    let shift = move |x| (x + seed) % 1000;
    let mut total = 0;
    let mut record = |x| total += x;
    for i in 0..turns {
        record(twice(&shift, i));
    }
    total
}
`

func enclosed(turns, seed uint64) (total uint64) {
	for i := range turns {
		total += ((i+seed)%1000 + seed) % 1000
	}
	return total
}

const vecJob = `fn job(turns: u64, mut state: u64) -> u64 {
    let mut total = 0;
    for _ in 0..turns / 100 {
        let mut batch = Vec::new();
        for _ in 0..100 {
            state = state * 48271 % 2147483647;
            batch.push(state);
        }
        batch.sort();
        total += batch[50];
        while let Some(top) = batch.pop() {
            total += top & 1;
        }
    }
    total
}
`

func sorted(turns, state uint64) (total uint64) {
	for range turns / 100 {
		batch := make([]uint64, 100)
		for i := range batch {
			state = state * 48271 % 2147483647
			batch[i], total = state, total+state&1
		}
		slices.Sort(batch)
		total += batch[50]
	}
	return total
}

const enumJob = `enum Step {
    Add(u64),
    Scale { by: u64, modulo: u64 },
    Halve,
}

const fn decode(word: u64) -> Option<Step> {
    match word % 4 {
        0 => Some(Step::Add(word)),
        1 => Some(Step::Scale { by: 3, modulo: 1000003 }),
        2 => Some(Step::Halve),
        _ => None,
    }
}

const fn job(mut turns: u64, mut value: u64) -> u64 {
    while turns > 0 {
        value = match decode(turns + value) {
            Some(Step::Add(word)) => value + word % 100,
            Some(Step::Scale { by, modulo }) => value * by % modulo,
            Some(Step::Halve) => value / 2,
            None => value + 1,
        };
        turns -= 1;
    }
    value
}
`

func stepped(turns, value uint64) uint64 {
	for ; turns > 0; turns-- {
		word := turns + value
		value = [...]uint64{value + word%100, value * 3 % 1000003, value / 2, value + 1}[word%4]
	}
	return value
}

const floatJob = `const fn job(turns: u64, seed: u64) -> u64 {
    let (mut area, mut i) = (seed as f64, 0);
    while i < turns {
        let x = (i as f64 + 0.5) / turns as f64;
        area += 4.0 / (1.0 + x * x);
        i += 1;
    }
    (area * 1000.0) as u64
}
`

func integrated(turns, seed uint64) uint64 {
	area := float64(seed)
	for i := range turns {
		x := (float64(i) + 0.5) / float64(turns)
		area += 4 / (1 + float64(x*x)) // the conversion forbids a fused multiply-add
	}
	return uint64(area * 1000)
}

const wideJob = `const fn job(mut turns: u64, seed: u64) -> u64 {
    let mut power = seed as u128;
    while turns > 0 {
        power = power * 6364136223846793005 % 18446744073709551557;
        turns -= 1;
    }
    power as u64
}
`

func multiplied(turns, power uint64) uint64 {
	for range turns {
		high, low := bits.Mul64(power, 6364136223846793005)
		power = bits.Rem64(high, low, 18446744073709551557)
	}
	return power
}
