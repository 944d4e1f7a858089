package syntax

// role names a child by what it is to its parent.
type role uint8

const (
	asAttributes role = iota
	asName
	asGenerics
	asParams
	asType
	asWhere
	asBody
	asBounds
	asTrait
	asValue
	asQualifier
	asPattern
	asCallee
	asCount
	asLeft
	asRight
	asLabel
	asCondition
	asElse
	asMessage
	roleCount
)

// maxNamed is the most named children that a node has.
const maxNamed = 7

// slots numbers the named children of each kind from 1. A role that a kind lacks has 0.
var slots = [kindCount][roleCount]uint8{
	Path:            {asQualifier: 1, asName: 2, asGenerics: 3},
	QualifiedSelf:   {asType: 1, asTrait: 2},
	AssocBinding:    {asName: 1, asType: 2, asBounds: 3},
	Attribute:       {asName: 1},
	Fn:              {asAttributes: 1, asName: 2, asGenerics: 3, asParams: 4, asType: 5, asWhere: 6, asBody: 7},
	Const:           {asAttributes: 1, asName: 2, asGenerics: 3, asType: 4, asWhere: 5, asBody: 6},
	Static:          {asAttributes: 1, asName: 2, asType: 3, asBody: 4},
	Struct:          {asAttributes: 1, asName: 2, asGenerics: 3, asWhere: 4},
	Enum:            {asAttributes: 1, asName: 2, asGenerics: 3, asWhere: 4},
	Alias:           {asAttributes: 1, asName: 2, asGenerics: 3, asBounds: 4, asWhere: 5, asType: 6},
	Trait:           {asAttributes: 1, asName: 2, asGenerics: 3, asBounds: 4, asWhere: 5},
	Impl:            {asAttributes: 1, asGenerics: 2, asTrait: 3, asType: 4, asWhere: 5},
	Mod:             {asAttributes: 1, asName: 2},
	Use:             {asAttributes: 1, asValue: 2},
	InnerAttribute:  {asAttributes: 1},
	UnsupportedItem: {asName: 1},
	UseTree:         {asValue: 1, asName: 2},
	FieldDecl:       {asAttributes: 1, asName: 2, asType: 3},
	Variant:         {asAttributes: 1, asName: 2, asValue: 3},
	TypeParam:       {asName: 1, asBounds: 2, asValue: 3},
	ConstParam:      {asName: 1, asType: 2, asValue: 3},
	Param:           {asPattern: 1, asType: 2},
	SelfParam:       {asName: 1, asType: 2},
	BoundClause:     {asGenerics: 1, asType: 2, asBounds: 3},
	BinderBound:     {asGenerics: 1, asTrait: 2},
	ConstClause:     {asBody: 1},
	ArrayType:       {asType: 1, asValue: 2},
	SliceType:       {asType: 1},
	RefType:         {asType: 1},
	PtrType:         {asType: 1},
	FnType:          {asType: 1},
	ImplType:        {asBounds: 1},
	Paren:           {asValue: 1},
	Repeat:          {asValue: 1, asCount: 2},
	StructLit:       {asCallee: 1, asValue: 2},
	FieldInit:       {asName: 1, asValue: 2},
	Unary:           {asValue: 1},
	Borrow:          {asValue: 1},
	Binary:          {asLeft: 1, asRight: 2},
	Assign:          {asLeft: 1, asRight: 2},
	Cast:            {asValue: 1, asType: 2},
	Range:           {asLeft: 1, asRight: 2},
	Call:            {asCallee: 1},
	MethodCall:      {asValue: 1, asName: 2, asGenerics: 3},
	Field:           {asValue: 1, asName: 2},
	Index:           {asValue: 1, asRight: 2},
	Try:             {asValue: 1},
	Closure:         {asType: 1, asBody: 2},
	Block:           {asLabel: 1, asValue: 2},
	ConstBlock:      {asBody: 1},
	If:              {asCondition: 1, asBody: 2, asElse: 3},
	LetTest:         {asPattern: 1, asValue: 2},
	Match:           {asValue: 1},
	Arm:             {asPattern: 1, asCondition: 2, asBody: 3},
	While:           {asLabel: 1, asCondition: 2, asBody: 3},
	Loop:            {asLabel: 1, asBody: 2},
	For:             {asLabel: 1, asPattern: 2, asValue: 3, asBody: 4},
	Break:           {asLabel: 1, asValue: 2},
	Continue:        {asLabel: 1},
	Return:          {asValue: 1},
	Let:             {asAttributes: 1, asPattern: 2, asType: 3, asValue: 4, asElse: 5},
	Statement:       {asAttributes: 1, asValue: 2},
	Assert:          {asName: 1, asCondition: 2, asMessage: 3},
	AssertCmp:       {asName: 1, asLeft: 2, asRight: 3, asMessage: 4},
	Panic:           {asName: 1, asMessage: 2},
	Print:           {asName: 1, asMessage: 2},
	Matches:         {asName: 1, asValue: 2, asPattern: 3, asCondition: 4},
	VecList:         {asName: 1},
	VecRepeat:       {asName: 1, asValue: 2, asCount: 3},
	Format:          {asValue: 1},
	Binding:         {asName: 1, asPattern: 2},
	RangePattern:    {asLeft: 1, asRight: 2},
	RefPattern:      {asPattern: 1},
	VariantPattern:  {asCallee: 1},
	StructPattern:   {asCallee: 1},
	FieldPattern:    {asName: 1, asPattern: 2},
}

func (n Node) child(r role) (child Node) {
	if t := n.tree; t != nil {
		d := &t.nodes[n.id]
		if slot := int32(slots[d.kind][r]); slot != 0 {
			if child.id = t.edges[d.first-slot]; child.id != 0 {
				child.tree = t
			}
		}
	}
	return
}

// Attributes returns the List of a node's attributes.
func (n Node) Attributes() Node { return n.child(asAttributes) }

// Name returns the name that a node declares or selects.
func (n Node) Name() Node { return n.child(asName) }

// Generics returns the List of a node's generic parameters or arguments.
func (n Node) Generics() Node { return n.child(asGenerics) }

// Params returns the List of a function's parameters.
func (n Node) Params() Node { return n.child(asParams) }

// Type returns the type written in a node; of a function, its result.
func (n Node) Type() Node { return n.child(asType) }

// Where returns the List of an item's clauses.
func (n Node) Where() Node { return n.child(asWhere) }

// Body returns what an item, a loop, a branch or a closure runs.
func (n Node) Body() Node { return n.child(asBody) }

// Bounds returns the List of bounds after a colon.
func (n Node) Bounds() Node { return n.child(asBounds) }

// Trait returns the path of the trait that a node names.
func (n Node) Trait() Node { return n.child(asTrait) }

// Value returns a node's operand, initializer, default or tail.
func (n Node) Value() Node { return n.child(asValue) }

// Qualifier returns the part of a path before its last segment.
func (n Node) Qualifier() Node { return n.child(asQualifier) }

// Pattern returns the pattern of a node.
func (n Node) Pattern() Node { return n.child(asPattern) }

// Callee returns what is called, built or matched.
func (n Node) Callee() Node { return n.child(asCallee) }

// Count returns the length of a repetition.
func (n Node) Count() Node { return n.child(asCount) }

// Left returns the left operand.
func (n Node) Left() Node { return n.child(asLeft) }

// Right returns the right operand, or an index.
func (n Node) Right() Node { return n.child(asRight) }

// Label returns the label of a loop, a block or a jump.
func (n Node) Label() Node { return n.child(asLabel) }

// Condition returns a node's condition or guard.
func (n Node) Condition() Node { return n.child(asCondition) }

// Else returns what follows `else`.
func (n Node) Else() Node { return n.child(asElse) }

// Message returns the Format of a macro.
func (n Node) Message() Node { return n.child(asMessage) }
