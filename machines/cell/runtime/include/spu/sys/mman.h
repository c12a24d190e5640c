/* Programs for the SDK's second release name the SPU's header in this way. */
#include <sys/mman.h>
