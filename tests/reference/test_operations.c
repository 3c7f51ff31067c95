/* Every operation that makes an image, against its reference. */
#include "reference/harness.h"

int main(void)
{
    for (int i = 0; catalog_at(i); i++)
        if (catalog_at(i)->function && !catalog_at(i)->tally)
            check_operation(catalog_at(i));
    return fixture_finish();
}
