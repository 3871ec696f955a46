// The prologues and epilogues that code compiled with -msave-restore shares.
#pragma once

#include "listing/listing.hpp"

namespace stackglass::riscv {

/// __riscv_save_N and __riscv_restore_N, which push and pop ra and N saved registers, as one more file of the program.
listing::Listing millicode(unsigned xlen);

} // namespace stackglass::riscv
