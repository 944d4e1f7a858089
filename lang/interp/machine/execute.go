package machine

import (
	"math"
	"math/bits"
	"unsafe"

	"tally/constexpr"
	"tally/lang/interp/memory"
)

const (
	stride = int(unsafe.Sizeof(Instruction{}))
	// shortCopy is the most bytes that are copied word by word.
	shortCopy = 128
)

// execute runs instructions until one needs more than its fast path, and leaves that one to Machine.step.
//
// It calls no function, which lets Go keep its variables in registers; that is why it is one long switch. It reads
// registers unchecked, since a call has made sure that the whole frame lies in the stack. It assumes a little-endian
// processor that allows unaligned access.
//
//nolint:gocyclo,gocognit,cyclop,funlen,maintidx,gosec // as explained above
func (m *Machine) execute() {
	in, fp, fuel := &m.code[m.pc-1], unsafe.Pointer(&m.Memory.Segments[0][m.frame]), m.fuel
	for {
		var result uint64
		// Advancing here lets each case jump straight back. So a branch or a call goes to just before its target.
		switch in = in.next(); in.Op {
		case Nop:
		case Move:
			*at(fp, in.A) = in.x(fp)
		case MoveThenMove:
			*at(fp, in.A) = in.x(fp)
			in = in.next()
			*at(fp, in.A) = in.x(fp)
		case MoveMany:
			if in.D > shortCopy {
				goto stop
			}
			copyWords(unsafe.Add(fp, in.A), unsafe.Add(fp, in.B), in.D)

		case MoveThenAdd:
			*at(fp, in.A) = in.x(fp)
			in = in.next()
			fallthrough
		case Add:
			b := *at(fp, in.B)
			if result = b + in.x(fp); result < b || result > in.mask() {
				goto overflow
			}
			*at(fp, in.A) = result
		case AddSigned:
			b, x := in.high(*at(fp, in.B)), in.high(in.x(fp))
			if result = in.low(b + x); (b^(b+x))&(x^(b+x)) < 0 {
				goto overflow
			}
			*at(fp, in.A) = result
		case Sub:
			b, x := *at(fp, in.B), in.x(fp)
			if result = b - x; b < x {
				goto overflow
			}
			*at(fp, in.A) = result
		case SubSigned:
			b, x := in.high(*at(fp, in.B)), in.high(in.x(fp))
			if result = in.low(b - x); (b^x)&(b^(b-x)) < 0 {
				goto overflow
			}
			*at(fp, in.A) = result
		case Mul:
			over, product := bits.Mul64(*at(fp, in.B), in.x(fp))
			if result = product; over != 0 || product > in.mask() {
				goto overflow
			}
			*at(fp, in.A) = result
		case MulSigned:
			b, x := in.high(*at(fp, in.B)), in.signed(in.x(fp))
			over, product := bits.Mul64(uint64(b), uint64(x))
			if result = in.low(int64(product)); int64(over)-b>>63&x-x>>63&b != int64(product)>>63 {
				goto overflow
			}
			*at(fp, in.A) = result
		case Div:
			x := in.x(fp)
			if x == 0 {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) / x
		case DivSigned:
			x := in.signed(in.x(fp))
			if x == 0 || x == -1 {
				goto stop
			}
			*at(fp, in.A) = uint64(in.signed(*at(fp, in.B))/x) & in.mask()
		case Rem:
			x := in.x(fp)
			if x == 0 {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) % x
		case RemSigned:
			x := in.signed(in.x(fp))
			if x == 0 || x == -1 {
				goto stop
			}
			*at(fp, in.A) = uint64(in.signed(*at(fp, in.B))%x) & in.mask()
		case WrappingAdd:
			*at(fp, in.A) = (*at(fp, in.B) + in.x(fp)) & in.mask()
		case WrappingSub:
			*at(fp, in.A) = (*at(fp, in.B) - in.x(fp)) & in.mask()
		case WrappingMul:
			*at(fp, in.A) = *at(fp, in.B) * in.x(fp) & in.mask()
		case And:
			*at(fp, in.A) = *at(fp, in.B) & in.x(fp)
		case Or:
			*at(fp, in.A) = *at(fp, in.B) | in.x(fp)
		case Xor:
			*at(fp, in.A) = *at(fp, in.B) ^ in.x(fp)
		case Shl:
			x := in.x(fp)
			if x >= in.width() {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) << (x & 63) & in.mask()
		case Shr:
			x := in.x(fp)
			if x >= in.width() {
				goto stop
			}
			*at(fp, in.A) = *at(fp, in.B) >> (x & 63)
		case ShrSigned:
			x := in.x(fp)
			if x >= in.width() {
				goto stop
			}
			*at(fp, in.A) = in.low(in.high(*at(fp, in.B)) >> (x & 63))
		case RotateLeft:
			b, x, last := *at(fp, in.B), in.x(fp), in.width()-1
			*at(fp, in.A) = (b<<(x&last&63) | b>>(-x&last&63)) & in.mask()

		case FloatAdd:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) + in.float(in.x(fp)))
		case FloatSub:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) - in.float(in.x(fp)))
		case FloatMul:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) * in.float(in.x(fp)))
		case FloatDiv:
			*at(fp, in.A) = in.round(in.float(*at(fp, in.B)) / in.float(in.x(fp)))
		case FloatLess:
			*at(fp, in.A) = truth(in.float(*at(fp, in.B)) < in.float(in.x(fp)))
		case FloatAtMost:
			*at(fp, in.A) = truth(in.float(*at(fp, in.B)) <= in.float(in.x(fp)))
		case FloatEqual:
			*at(fp, in.A) = truth(in.float(*at(fp, in.B)) == in.float(in.x(fp)))
		case Sqrt:
			*at(fp, in.A) = in.round(math.Sqrt(in.float(*at(fp, in.B))))

		case WideAdd:
			b, c := wide(fp, in.B), wide(fp, in.C)
			lo, carry := bits.Add64(b[0], c[0], 0)
			hi, carry := bits.Add64(b[1], c[1], carry)
			if in.Prim == constexpr.I128 {
				carry = (b[1] ^ hi) & (c[1] ^ hi) >> 63
			}
			if carry != 0 && in.E != Wraps {
				goto stop
			}
			setWide(fp, in.A, lo, hi)
		case WideSub:
			b, c := wide(fp, in.B), wide(fp, in.C)
			lo, borrow := bits.Sub64(b[0], c[0], 0)
			hi, borrow := bits.Sub64(b[1], c[1], borrow)
			if in.Prim == constexpr.I128 {
				borrow = (b[1] ^ c[1]) & (b[1] ^ hi) >> 63
			}
			if borrow != 0 && in.E != Wraps {
				goto stop
			}
			setWide(fp, in.A, lo, hi)
		case WideMul:
			b, c := wide(fp, in.B), wide(fp, in.C)
			if in.E != Wraps && in.length(b)+in.length(c) > 128-2*in.signBits() {
				goto stop
			}
			hi, lo := bits.Mul64(b[0], c[0])
			setWide(fp, in.A, lo, hi+b[0]*c[1]+b[1]*c[0])
		case WideDiv, WideRem:
			b, c := wide(fp, in.B), wide(fp, in.C)
			if c[1] != 0 || c[0] == 0 {
				goto stop
			}
			sign := in.sign(b)
			lo, rest := negatedIf(sign, b[0], b[1])
			hi := uint64(0)
			if rest >= c[0] {
				hi, rest = rest/c[0], rest%c[0]
			}
			if lo, rest = bits.Div64(rest, lo, c[0]); in.Op == WideRem {
				lo, hi = rest, 0
			}
			lo, hi = negatedIf(sign, lo, hi)
			setWide(fp, in.A, lo, hi)
		case WideShl:
			b, x := wide(fp, in.B), in.x(fp)
			if x >= 128 {
				goto stop
			}
			setWide(fp, in.A, b[0]<<x, b[1]<<x|b[0]>>(64-x)|b[0]<<(x-64))
		case WideShr:
			b, x := wide(fp, in.B), in.x(fp)
			if x >= 128 {
				goto stop
			}
			sign := in.sign(b)
			lo, hi := b[0]^sign, b[1]^sign
			setWide(fp, in.A, (lo>>x|hi<<(64-x)|hi>>(x-64))^sign, hi>>x^sign)

		case Truncate:
			*at(fp, in.A) = uint64(in.signed(*at(fp, in.B))) & in.K
		case IntegerToFloat:
			// Within 53 bits an f64 is exact, so that an f32 is rounded only once.
			b := int64(*at(fp, in.B))
			if uint64(b>>52+int64(in.K)) > in.K {
				goto stop
			}
			*at(fp, in.A) = in.round(float64(b))
		case FloatToInteger:
			x, mask := in.float(*at(fp, in.B)), masks[uint8(in.D)]
			if !(math.Abs(x) < 1<<62) || int64(x) < -int64(in.K) || uint64(int64(x))+in.K > mask {
				goto stop
			}
			*at(fp, in.A) = uint64(int64(x)) & mask
		case FloatToFloat:
			if x := in.float(*at(fp, in.B)); in.Shift == 0 {
				*at(fp, in.A) = uint64(math.Float32bits(float32(x)))
			} else {
				*at(fp, in.A) = math.Float64bits(x)
			}

		case IfEqual:
			if *at(fp, in.B) == in.x(fp) {
				goto jump
			}
		case IfUnequal:
			if *at(fp, in.B) != in.x(fp) {
				goto jump
			}
		case IfLess:
			if *at(fp, in.B) < in.x(fp) {
				goto jump
			}
		case IfAtLeast:
			if *at(fp, in.B) >= in.x(fp) {
				goto jump
			}
		case IfGreater:
			if *at(fp, in.B) > in.x(fp) {
				goto jump
			}
		case IfAtMost:
			if *at(fp, in.B) <= in.x(fp) {
				goto jump
			}
		case IfLessSigned:
			if in.high(*at(fp, in.B)) < in.high(in.x(fp)) {
				goto jump
			}
		case IfAtLeastSigned:
			if in.high(*at(fp, in.B)) >= in.high(in.x(fp)) {
				goto jump
			}
		case IfGreaterSigned:
			if in.high(*at(fp, in.B)) > in.high(in.x(fp)) {
				goto jump
			}
		case IfAtMostSigned:
			if in.high(*at(fp, in.B)) <= in.high(in.x(fp)) {
				goto jump
			}
		case Jump:
			goto jump
		case Count:
			if result = *at(fp, in.B); result < in.x(fp) {
				goto count
			}
		case CountSigned:
			if result = *at(fp, in.B); in.high(result) < in.high(in.x(fp)) {
				goto count
			}
		case AddThenIfLess:
			b := *at(fp, in.B)
			sum := b + in.x(fp)
			if sum < b || sum > in.mask() {
				goto stop
			}
			*at(fp, in.A) = sum
			if in = in.next(); sum < in.x(fp) {
				goto jump
			}
		case AddSignedThenIfLess:
			b, x := in.high(*at(fp, in.B)), in.high(in.x(fp))
			if (b^(b+x))&(x^(b+x)) < 0 {
				goto stop
			}
			*at(fp, in.A) = in.low(b + x)
			if in = in.next(); b+x < in.high(in.x(fp)) {
				goto jump
			}

		case Address:
			*at(fp, in.A) = m.addressOf(fp) + uint64(in.B)
		case Element:
			if !in.element(fp) {
				goto stop
			}
		case ElementThenLoad:
			if !in.element(fp) {
				goto stop
			}
			in = in.next()
			goto load
		case ElementThenStore:
			if !in.element(fp) {
				goto stop
			}
			in = in.next()
			goto store
		case FrameElement:
			index := *at(fp, in.C)
			if index >= in.K {
				goto stop
			}
			*at(fp, in.A) = m.addressOf(fp) + uint64(in.B) + index*uint64(in.E)
		case FrameElementThenLoad:
			index := *at(fp, in.C)
			if index >= in.K {
				goto stop
			}
			element := unsafe.Add(fp, uint64(in.B)+index*uint64(in.E))
			*at(fp, in.A) = m.addressOf(element)
			in = in.next()
			*at(fp, in.A) = in.load(unsafe.Add(element, in.K))
		case FrameElementThenStore:
			index := *at(fp, in.C)
			if index >= in.K {
				goto stop
			}
			element := unsafe.Add(fp, uint64(in.B)+index*uint64(in.E))
			*at(fp, in.A) = m.addressOf(element)
			in = in.next()
			in.store(unsafe.Add(element, in.K), *at(fp, in.C)+uint64(in.E))
		case Load:
			goto load
		case Store:
			goto store
		case ElementThenLoadMany:
			if !in.element(fp) {
				goto stop
			}
			in = in.next()
			fallthrough
		case LoadMany:
			p := m.locate(*at(fp, in.B)+in.K, uint64(in.D))
			if p == nil || in.D > shortCopy {
				goto stop
			}
			copyBytes(unsafe.Add(fp, in.A), p, in.D)
		case StoreMany:
			p := m.locate(*at(fp, in.B)+in.K, uint64(in.D))
			if p == nil || in.D > shortCopy {
				goto stop
			}
			copyBytes(p, unsafe.Add(fp, in.C), in.D)

		case CallIndirect:
			pointer := *at(fp, in.B)
			if pointer >= uint64(len(m.linked)) || m.linked[pointer].frameSize == 0 {
				goto stop
			}
			in.K, in.C = uint64(m.linked[pointer].start), m.linked[pointer].frameSize
			fallthrough
		case Call:
			depth, room := m.depth, m.framesLeft-int(in.D)
			if uint(depth) >= uint(len(m.calls)) || room < 0 || fuel <= 0 || uintptr(fp)+uintptr(in.A+in.C) > m.stackEnd {
				goto stop
			}
			m.calls[depth], m.depth, m.framesLeft = m.offsetOf(in), depth+1, room
			fuel--
			fp = unsafe.Add(fp, in.A)
			*at(fp, Zero) = 0
			in = m.instructionAt(int32(in.K))
		case MoveThenReturn:
			*at(fp, in.A) = in.x(fp)
			in = in.next()
			fallthrough
		case Return:
			depth := m.depth - 1
			if uint(depth) >= uint(len(m.calls)) {
				goto stop
			}
			in = m.instructionAt(m.calls[depth])
			m.depth, m.framesLeft = depth, m.framesLeft+int(in.D)
			fp = unsafe.Add(fp, -in.A)
		default:
			goto stop
		}
		continue

	overflow:
		if in.E != Flags {
			goto stop
		}
		setWide(fp, in.A, result&in.mask(), 1)
		continue

	count:
		if fuel < int(in.D) {
			goto stop
		}
		*at(fp, in.E), *at(fp, in.B) = result, (result+1)&in.mask()

	jump:
		if fuel < int(in.D) {
			goto stop
		}
		fuel -= int(in.D)
		in = (*Instruction)(unsafe.Add(unsafe.Pointer(in), in.A))
		continue

	load:
		if p := m.locate(*at(fp, in.B)+in.K, in.width()/8); p != nil {
			*at(fp, in.A) = in.load(p)
			continue
		}
		goto stop

	store:
		if p := m.locate(*at(fp, in.B)+in.K, in.width()/8); p != nil {
			in.store(p, *at(fp, in.C)+uint64(in.E))
			continue
		}

	stop:
		m.pc, m.frame, m.fuel = int(m.offsetOf(in))/stride, int(m.addressOf(fp)-memory.Stack), fuel
		return
	}
}
