; Called before a branch with the way that the lane will take. It has no branch of its own, which
; could change where lanes meet: all add, and only the lowest adds more than 0.
@__hotloop_counts = addrspace(1) global [BRANCHES x [2 x i64]] zeroinitializer, align 8

define i32 @__hotloop_count(i32 %branch, i32 %way) alwaysinline convergent {
  %active = call i32 @llvm.nvvm.activemask()
  %alike = call i32 @llvm.nvvm.match.any.sync.i32(i32 %active, i32 %way)
  %lower = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
  %before = and i32 %active, %lower
  %lowest = icmp eq i32 %before, 0
  %apart = icmp ne i32 %alike, %active
  %split = and i1 %lowest, %apart
  %execution = zext i1 %lowest to i64
  %divergence = zext i1 %split to i64
  %executions = getelementptr [2 x i64], ptr addrspace(1) @__hotloop_counts, i32 %branch, i32 0
  %divergences = getelementptr [2 x i64], ptr addrspace(1) @__hotloop_counts, i32 %branch, i32 1
  atomicrmw add ptr addrspace(1) %executions, i64 %execution monotonic
  atomicrmw add ptr addrspace(1) %divergences, i64 %divergence monotonic
  ret i32 0
}

declare i32 @llvm.nvvm.activemask()
declare i32 @llvm.nvvm.match.any.sync.i32(i32, i32)
declare i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
