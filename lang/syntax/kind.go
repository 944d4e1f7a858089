package syntax

// Kind says what a node is.
type Kind uint8

// The kinds. The comment on each lists its named children, any of which may be absent, and after a bar its Items.
// A path is a Name or a Path; it may stand as an expression, a type or a pattern.
const (
	// None is the kind of the absent node.
	None Kind = iota
	// Error stands for an expression, type or pattern that is missing, broken or unsupported, and was reported.
	Error
	// List groups attributes, generic parameters or arguments, parameters, bounds or clauses. | members
	List
	// Name is an identifier, a tuple index, a label, or one of self, Self, super and crate. Its text is empty when
	// it is missing, as after the dot of `value.`.
	Name
	// Path is a::b<T>. Qualifier (a path or a QualifiedSelf), Name, Generics (a List of arguments).
	// An argument is a type, a path, a literal, a negated literal, a Block, an array, an Underscore or an AssocBinding.
	// Fn(A) -> R is sugar, flagged Parenthesized, for a TupleType and an AssocBinding without a Name.
	// Lifetimes leave no node, here or anywhere.
	Path
	// QualifiedSelf is <Type as Trait>. Type, Trait
	QualifiedSelf
	// AssocBinding is Item = T or Item: Bound. Name, Type, Bounds
	AssocBinding
	// Underscore is _ as a type, a constant, a pattern or the target of an assignment.
	Underscore
	// ItemRef marks where a nested item stands; see Node.Nested.
	ItemRef
	// Attribute is #[name(a, b)]. Name | a Name for each argument that is a path (its last segment), and
	// an Attribute for one like align(8), with an Int inside
	Attribute

	Fn              // Attributes, Name, Generics, Params, Type (the result), Where, Body
	Const           // Attributes, Name, Generics, Type, Where, Body
	Static          // Attributes, Name, Type, Body
	Struct          // Attributes, Name, Generics, Where | FieldDecl; flags Braced or Parenthesized
	Enum            // Attributes, Name, Generics, Where | Variant
	Alias           // Attributes, Name, Generics, Bounds, Where, Type; also an associated type
	Trait           // Attributes, Name, Generics, Bounds, Where | ItemRef
	Impl            // Attributes, Generics, Trait, Type, Where | ItemRef
	Mod             // Attributes, Name | ItemRef; flag Braced if written inline
	Use             // Attributes, Value (a UseTree)
	InnerAttribute  // Attributes: #![..] in a file or an inline module
	UnsupportedItem // Name | more Names: unsupported or stray text, and the names it declares, whose uses are silent

	UseTree    // Value (a path), Name (after `as`) | UseTree; flags Glob, Braced
	FieldDecl  // Attributes, Name (absent if positional), Type
	Variant    // Attributes, Name, Value (the discriminant) | FieldDecl; flags Braced or Parenthesized
	TypeParam  // Name, Bounds, Value (the default)
	ConstParam // Name, Type, Value (the default)
	Param      // Pattern, Type; also of a closure, where Type may be absent
	SelfParam  // Name (self), Type (if written); flags ByRef, Mutable
	// BoundClause is for<..> T: A + B. Generics (the binder), Type, Bounds. A bound is a path or a BinderBound.
	// ?Sized is a path flagged Relaxed.
	BoundClause
	BinderBound // Generics, Trait
	ConstClause // Body (a Block); flag Bare for `where N > 0`, which was reported and whose Body is the expression

	TupleType // | elements
	ArrayType // Type, Value (the length)
	SliceType // Type
	RefType   // Type; flag Mutable
	PtrType   // Type; flag Mutable
	FnType    // Type (the result) | parameter types
	NeverType
	ImplType // Bounds; only within a function's parameters

	Int // literals; see literal.go for their values
	Float
	Bool
	Char
	Byte
	String
	ByteString
	Paren      // Value; a parenthesized type or pattern leaves no node
	Tuple      // | elements
	Array      // | elements
	Repeat     // Value, Count
	StructLit  // Callee (a path), Value (the base after ..) | FieldInit
	FieldInit  // Name, Value; with flag Shorthand both are Names of one span
	Unary      // Value; Op is OpNeg, OpNot or OpDeref
	Borrow     // Value; flag Mutable
	Binary     // Left, Right; Op
	Assign     // Left, Right; Op is OpNone for a plain =
	Cast       // Value, Type
	Range      // Left, Right; flag Inclusive
	Call       // Callee | arguments
	MethodCall // Value (the receiver), Name, Generics | arguments
	Field      // Value, Name
	Index      // Value, Right (the index)
	Try        // Value
	Closure    // Type (the result), Body | Param; flag Move
	Block      // Label, Value (the tail) | Let, Statement, ItemRef
	ConstBlock // Body (a Block)
	If         // Condition, Body, Else (a Block or an If); `if const` has a ConstBlock as its Condition
	LetTest    // Pattern, Value: the condition of `if let` and `while let`
	Match      // Value | Arm
	Arm        // Pattern, Condition (the guard), Body
	While      // Label, Condition, Body
	Loop       // Label, Body
	For        // Label, Pattern, Value, Body
	Break      // Label, Value
	Continue   // Label
	Return     // Value
	Let        // Attributes, Pattern, Type, Value, Else
	Statement  // Attributes, Value; flag Semicolon

	Assert    // Name (of the macro), Condition, Message (a Format)
	AssertCmp // Name, Left, Right, Message; Op is OpEq or OpNe
	Panic     // Name, Message: also todo!, unimplemented! and unreachable!
	Print     // Name, Message: also println!
	Matches   // Name, Value, Pattern, Condition
	VecList   // Name | elements
	VecRepeat // Name, Value, Count
	// Format is a format string with its arguments. Value (the String) | the written arguments, where name = x is a
	// FieldInit, and then a Name for each {name} that captures a variable. See Node.Pieces.
	Format

	// Binding is a lone identifier in a pattern, which may turn out to name a constant or a unit variant.
	// Name, Pattern (after @); flags ByRef, Mutable. Literals, negated literals and longer paths are patterns as they are.
	Binding
	RangePattern   // Left, Right; flag Inclusive
	RefPattern     // Pattern; flag Mutable
	TuplePattern   // | elements
	SlicePattern   // | elements; `rest @ ..` is a Binding whose Pattern is a RestPattern
	VariantPattern // Callee (a path) | elements
	StructPattern  // Callee (a path) | FieldPattern, and last perhaps a RestPattern
	FieldPattern   // Name, Pattern; with flag Shorthand the Pattern is a Binding
	OrPattern      // | alternatives
	RestPattern

	kindCount
)

// Flags are the yes-or-no properties of a node.
type Flags uint16

// The flags.
const (
	Public      Flags = 1 << iota // pub, pub(crate) or pub(in ..)
	PublicSuper                   // pub(super)
	Mutable
	ByRef
	Move
	Inclusive
	Braced
	Parenthesized
	Shorthand
	Semicolon
	Glob
	Relaxed
	Bare
	// Broken marks a node whose parts may be incomplete because of a reported error: a list that was cut short, or a
	// block that lost a statement. On an item's root it concerns the header. Checks of counts keep silent about it.
	Broken
	hasItems
)
